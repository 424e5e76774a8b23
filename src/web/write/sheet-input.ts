/** Whether pasted text is cells from a spreadsheet: rows with tabs between as many cells. Code only indents with them. */
export function isSheet(text: string): boolean {
  const rows = text.split(/\r?\n/).filter((row) => row.trim() !== "");
  const widths = new Set(rows.map((row) => row.split("\t").length));
  return rows.length > 1 && widths.size === 1 && rows.filter((row) => /^[^\t]+\t(?!\s*\/[/*])/.test(row)).length > 1;
}

/** The names of the sheets that some code imports. */
export function sheetsImported(code: string): string[] {
  return [...code.matchAll(/\bfrom\s*["']\.\/([^"'\n]+\.[ct]sv)["']/gi)].map(([, name]) => name);
}
