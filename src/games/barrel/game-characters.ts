/** Anyone, or anything, that stands on the line. */
export class GameCharacters {
  private _name: string;
  private _alive = true;
  private _location = 0;

  constructor(name: string) {
    this._name = name;
  }

  get name(): string {
    return this._name;
  }

  set name(name: string) {
    this._name = name;
  }

  get alive(): boolean {
    return this._alive;
  }

  set alive(alive: boolean) {
    this._alive = alive;
  }

  get location(): number {
    return this._location;
  }

  set location(location: number) {
    this._location = location;
  }

  toString(): string {
    return `${this.name} is at location X: ${this.location}`;
  }
}
