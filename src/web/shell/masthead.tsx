import type { ComponentChildren, VNode } from "preact";
import { UnseenWork } from "../answers/unseen-work.js";
import logo from "../icon.svg";
import type { GameId, View } from "./address.js";
import { Icon } from "./icon.js";

export const VIEW_TITLES: Readonly<Record<View, string>> = { play: "Play", balance: "Balance", write: "Write" };

interface Props {
  views: readonly View[];
  shown: View;
  linkTo(view: View): string;
  /** A `GameLink` for each game on offer. */
  children?: ComponentChildren;
}

export function Masthead({ views, shown, linkTo, children }: Props): VNode {
  return (
    <header class="masthead">
      <h1>
        <img src={logo} alt="" width={34} height={34} />
        <span>
          fair<em>fight</em>
        </span>
      </h1>
      <nav class="views" aria-label="Views">
        {views.map((view) => (
          <a key={view} class="view-link" href={linkTo(view)} aria-current={view === shown ? "page" : undefined}>
            <Icon name={view} />
            {VIEW_TITLES[view]}
          </a>
        ))}
      </nav>
      {children && (
        <nav class="games" aria-label="Games">
          {children}
        </nav>
      )}
      <UnseenWork />
    </header>
  );
}

export function GameLink(props: { game: GameId; href: string; title: string; label: string; isShown: boolean }): VNode {
  return (
    <a class="game-link" href={props.href} title={props.title} aria-current={props.isShown || undefined}>
      <Icon name={props.game} />
      <span>{props.label}</span>
    </a>
  );
}
