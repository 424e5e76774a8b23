import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Working } from "../../odds/working.js";
import { Button } from "../../shell/controls.js";
import { ProblemMessage } from "../../shell/problem-message.js";
import { useWait } from "../../shell/use-wait.js";
import type { Playback } from "../playback/playback.js";
import { Choices } from "./choices.js";

const MILLISECONDS_TO_NOTICE = 1000;
/** The buttons that follow a game appear under a finger that may still be tapping, and they would wipe its ending. */
const MILLISECONDS_TO_SEE_THE_END = 900;

interface InterludeProps<Picture> {
  playback: Playback<Picture>;
  hasHints: boolean;
  onResume(hints: boolean): void;
  onNewGame(): void;
}

/** What is put to the player outside a game's own decisions: the opening questions, another game, or a fault. */
export function Interlude<Picture>({ playback, hasHints, onResume, onNewGame }: InterludeProps<Picture>): VNode | null {
  const { prompt, problem } = playback;
  const isSlow = useWait(playback.isWorking, MILLISECONDS_TO_NOTICE);
  const isEndSeen = useWait(playback.isOver ? "over" : prompt?.kind === "again", MILLISECONDS_TO_SEE_THE_END);
  const answer = (text: string): void => playback.answer(text);
  if (playback.isOver) {
    return (
      <>
        {problem && <ProblemMessage problem={problem} />}
        <Choices
          label={problem ? "The game stopped" : "Game over"}
          options={["New game"]}
          hasKeys={false}
          isIdle={!isEndSeen}
          onChoose={onNewGame}
        />
      </>
    );
  }
  if (playback.isStopped) {
    const actions: Record<string, () => void> = {
      ...(hasHints && { "Go on without the odds": () => onResume(false) }),
      "Go on": () => onResume(hasHints),
      "New game": onNewGame,
    };
    const label = "Stopped. Your game is kept";
    return (
      <Choices label={label} options={Object.keys(actions)} hasKeys={false} onChoose={(name) => actions[name]()} />
    );
  }
  if (isSlow) {
    const label = playback.progress ? "Finding the best play" : "Playing";
    return <Working label={label} progress={playback.progress} onStop={() => playback.stop()} />;
  }
  if (prompt?.kind === "again") {
    // What follows the question mark tells a terminal's user what to type.
    return (
      <Choices
        label={prompt.text.replace(/\?.*/s, "?")}
        options={["yes", "no"]}
        isIdle={!isEndSeen}
        onChoose={answer}
      />
    );
  }
  if (prompt?.kind !== "setup") return null;
  return (
    <>
      {prompt.help && <p class="question-help">{prompt.help}</p>}
      {prompt.options ? (
        <Choices label={prompt.text} options={prompt.options} onChoose={answer} />
      ) : (
        <OpenQuestion key={playback.lines.length} text={prompt.text} usual={prompt.default} onAnswer={answer} />
      )}
    </>
  );
}

function OpenQuestion(props: { text: string; usual?: string; onAnswer(text: string): void }): VNode {
  const { text, usual, onAnswer } = props;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  return (
    <form
      class="lobby-row"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(input.current?.value ?? "");
      }}
    >
      <label class="field">
        {text}
        <input ref={input} type="text" placeholder={usual} />
      </label>
      <Button label="Answer" look="primary" type="submit" />
    </form>
  );
}
