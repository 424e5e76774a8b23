import type { ComponentChildren, ComponentType } from "preact";
import type { Choice } from "../../game/fight.js";
import type { RuleSettings } from "../shell/rule-settings.js";
import type { GameDescription } from "../source/description.js";
import type { Decision } from "./playback/batch.js";
import type { Script } from "./playback/script.js";

/** All that the Play view knows of one game: its script, its scene, and what can be set before it starts. */
export interface Show<Picture> extends Script<Picture> {
  Scene: ComponentType<SceneProps<Picture>>;
  Lobby: ComponentType<LobbyProps>;
  /** The rules that the lobby has controls for. They are given to the game, whose `setup` then asks for none. */
  lobbyRules: readonly string[];
  /** The preset to give it while the player has chosen none. */
  lobbyPreset?: string;
}

export interface SceneProps<Picture> {
  description: GameDescription;
  picture: Picture;
  /** False in the lobby, where the scene is a title screen. */
  hasStarted: boolean;
  /** Changes with each beat. As a key, it restarts an animation. */
  beat: number;
  /** The decision that is open now. */
  decision?: Decision;
  onAnswer(answer: Choice): void;
  /** For a game that always offers the same choices: answers the next decision, even before it is open. */
  onAnswerAhead(answer: Choice): void;
  /** Given while the game waits for the player to set off the next beat. */
  onRelease?: () => void;
  /** The lobby, or what the view asks between games. It goes just under the stage. */
  children: ComponentChildren;
}

/** A lobby is the inside of a form, and submitting the form starts the game. */
export interface LobbyProps extends RuleSettings {
  description: GameDescription;
  preset?: string;
  onPreset(preset: string | undefined): void;
  /** For a lobby to include if its game may have decisions to solve. */
  hintsSwitch: ComponentChildren;
  /** Where the person sits, unless that is left to the game. */
  seat?: string;
  onSeat(seat: string | undefined): void;
}
