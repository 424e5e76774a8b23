// What importing a sheet gives. A type checker can't see its columns, so a cell may be used as anything.
declare module "*.csv" {
  const rows: import("fairfight").Row[];
  export default rows;
}

declare module "*.tsv" {
  const rows: import("fairfight").Row[];
  export default rows;
}
