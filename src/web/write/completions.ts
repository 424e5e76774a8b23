// What may be written at the cursor. No type checker runs in the page, so a value is known by how the code declares
// it, or by the name that the contract gives it, such as `dice`.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { ensureSyntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** One of the package's exports, or a part of one. */
export interface Word {
  name: string;
  help: string;
  /** Of a function. */
  parameters?: string[];
  /** Its members, or for a function those of its last parameter. */
  parts: Word[];
}

export type Offer = Completion & Pick<Word, "help">;

type Tree = NonNullable<ReturnType<typeof ensureSyntaxTree>>;
type Node = Tree["topNode"];

/** A bare name is offered unasked only once this much of it is typed, as it may be a name of the author's own. */
const LETTERS_TO_OFFER = 3;

export function complete(vocabulary: readonly Word[], context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const { from, text } = context.matchBefore(/[\w$]*/) ?? { from: pos, text: "" };
  // The editor parses only as far as it has had time to.
  const tree = ensureSyntaxTree(state, state.doc.length, Number.POSITIVE_INFINITY) as Tree;
  const node = tree.resolveInner(pos, -1);
  if (/Comment|String|RegExp|Number/.test(node.name)) return null;
  const code = new Code(vocabulary, state, tree);

  const dot = tree.resolveInner(from, -1);
  if (dot.name === "." || dot.name === "?.") return { from, options: code.membersOf(dot.prevSibling).map(offer) };
  if (text === "" && !explicit) return null;

  const holder = holderOf(node);
  if (holder) return { from, options: code.keysOf(holder, node).map(offer) };
  const isName = /^(Variable|Type)Name$/.test(node.name) && text.length >= LETTERS_TO_OFFER;
  const words = vocabulary.filter(({ name }) => explicit || (isName && name.startsWith(text)));
  return { from, options: words.map((word) => ({ ...offer(word), apply: writeAndImport })) };
}

/** The package's words, as one text of code uses them. */
class Code {
  constructor(
    private readonly vocabulary: readonly Word[],
    private readonly state: EditorState,
    private readonly tree: Tree,
  ) {}

  /** What may follow an expression and a dot. */
  membersOf(expression: Node | null): readonly Word[] {
    const name = this.lastName(expression);
    if (name === "rules") return this.declaredRules();
    const contract = { dice: "Dice", turn: "Turn", rule: "rule" }[name];
    return this.partsOf(this.declaredType(name) ?? contract);
  }

  /** What may stand between a pair of braces, less what does already, apart from `typed`. */
  keysOf(holder: Node, typed: Node): Word[] {
    const present = this.namesIn(holder, typed);
    return this.allKeysOf(holder).filter(({ name }) => !present.includes(name));
  }

  private allKeysOf(holder: Node): readonly Word[] {
    const parent = holder.parent as Node;
    const owner = parent.parent as Node;
    if (holder.name === "ImportGroup") return /["']fairfight["']/.test(this.textOf(parent)) ? this.vocabulary : [];
    if (holder.name === "ObjectPattern") {
      if (parent.name !== "ParamList") return this.membersOf(holder.nextSibling?.nextSibling ?? null);
      const method = owner.name === "ArrowFunction" ? (owner.parent as Node) : owner;
      return partsIn([...this.partsOf("Fight"), ...this.partsOf("defineGame")], this.keyOf(method));
    }
    if (this.isFight(holder)) return this.partsOf("Fight");
    if (parent.name === "Property") return partsIn(this.allKeysOf(owner), this.keyOf(parent));
    if (parent.name !== "ArgList") return [];
    const callee = owner.firstChild as Node;
    const known =
      callee.name === "MemberExpression"
        ? this.membersOf(callee.firstChild)
        : [...this.vocabulary, ...this.partsOf("Turn")];
    return partsIn(known, this.lastName(callee));
  }

  /** It says so, has a `step`, or is what `start` gives. */
  private isFight(holder: Node): boolean {
    let outer = holder.parent as Node;
    if (outer.getChildren("TypeName").some((type) => this.textOf(type) === "Fight")) return true;
    while (/^(Paren|Return|Block|Arrow)/.test(outer.name)) outer = outer.parent as Node;
    return this.namesIn(holder).includes("step") || this.keyOf(outer) === "start";
  }

  /** The word that the code declares a name with, as in `pile = new Deck()` or `die: Dice`. */
  private declaredType(name: string): string | undefined {
    for (const node of this.nodesNamed(/^(NewExpression|TypeAnnotation)$/)) {
      let declared = node.prevSibling;
      while (declared && /^(Equals|:|Optional)$/.test(declared.name)) declared = declared.prevSibling;
      const [, type] = /^(?:new|:)\s*(\w+)/.exec(this.textOf(node)) ?? [];
      if (this.lastName(declared) === name && this.partsOf(type).length > 0) return type;
    }
    return undefined;
  }

  private declaredRules(): Word[] {
    return this.nodesNamed(/^Property$/).flatMap((property) => {
      const callee = property.getChild("CallExpression")?.getChild("MemberExpression");
      if (!callee || this.lastName(callee.firstChild) !== "rule") return [];
      const options = callee.nextSibling?.getChild("ObjectExpression")?.getChildren("Property") ?? [];
      const about = options.find((option) => this.keyOf(option) === "about")?.getChild("String");
      const help = about ? this.textOf(about).slice(1, -1) : this.textOf(callee.parent);
      return { name: this.keyOf(property), help, parts: [] };
    });
  }

  private nodesNamed(pattern: RegExp): Node[] {
    const nodes: Node[] = [];
    this.tree.iterate({ enter: ({ name, node }) => void (pattern.test(name) && nodes.push(node)) });
    return nodes;
  }

  private namesIn(holder: Node, except?: Node): string[] {
    const names: string[] = [];
    for (let member = holder.firstChild; member; member = member.nextSibling)
      if (member.from !== except?.from) names.push(this.keyOf(member));
    return names;
  }

  private partsOf(name: string | undefined): readonly Word[] {
    return partsIn(this.vocabulary, name);
  }

  private keyOf(member: Node): string {
    return this.textOf(member.getChild("PropertyDefinition") ?? member.firstChild ?? member);
  }

  /** Of `name` or `a.name`. */
  private lastName(node: Node | null): string {
    return this.textOf(node?.name === "MemberExpression" ? node.lastChild : node);
  }

  private textOf(node: Node | null): string {
    return node ? this.state.sliceDoc(node.from, node.to) : "";
  }
}

/** The braces in which a node is a key, or is the place for one. */
function holderOf(node: Node): Node | undefined {
  const isHolder = ({ name }: Node): boolean => /^(Object(Expression|Pattern)|ClassBody|ImportGroup)$/.test(name);
  const member =
    /^(Property|Variable)Definition$/.test(node.name) && !isHolder(node.parent as Node) ? node.parent : node;
  return [member, member?.parent].find((each) => each && isHolder(each)) ?? undefined;
}

function partsIn(words: readonly Word[], name: string | undefined): readonly Word[] {
  return words.find((word) => word.name === name)?.parts ?? [];
}

/** The package lists the most needed first. */
function offer({ name, help, parameters }: Word, place = 0): Offer {
  return { label: name, detail: parameters && `(${parameters.join(", ")})`, help, sortText: String(place).padStart(3) };
}

function writeAndImport(view: EditorView, { label }: Completion, from: number, to: number): void {
  const code = view.state.doc.toString();
  const found = /^import \{([^}]*)\} from ["']fairfight["']/m.exec(code);
  const isImported = found?.[1].split(/\W+/).includes(label);
  const at = found ? found.index + "import {".length : 0;
  const insert = found ? ` ${label},` : `import { ${label} } from "fairfight";\n`;
  view.dispatch(insertCompletionText(view.state, label, from, to), { changes: isImported ? [] : { from: at, insert } });
}
