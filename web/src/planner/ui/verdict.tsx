// The cost, how sure it is, and whatever the user should know.

import type { JSX } from "preact";
import { setOption } from "../project/changes";
import { lackOf } from "../project/job";
import { withTried } from "../project/options";
import { refusal } from "../state/inbox";
import { keepingProblem } from "../state/keeping";
import { isAnswerCurrent, isReading, job, messages } from "../state/planning";
import { search, startSearch, stopSearch } from "../state/search";
import { answer, change, isDragging, project } from "../state/work";
import { Notice, type OnTry } from "./notice";

function wordsOfState(): [state: string, headline: string, detail: string] {
  const lack = job.value && lackOf(job.value);
  const { view, reason, text, isOptimal } = answer.value?.result ?? {};
  if (lack) return ["waiting", "Nothing to plan yet", lack];
  // The next route is never more than a moment away, and words between the two would only flicker.
  if (!isAnswerCurrent.value && !(isDragging.value && isReading.value && view)) {
    if (search.value)
      return ["searching", "Searching…", search.value.share === null ? "" : "Working out the costs."];
    if (isReading.value) return ["reading", "Reading…", ""];
    return ["failed", "No plan", answer.value ? "The map shows the last one." : ""];
  }
  if (reason) return ["unreachable", "No way", `${reason[0].toUpperCase()}${reason.slice(1)}.`];
  const verdict =
    view?.summary[0] ?? text?.trim().split("\n").at(-1) ?? "The costs of all trips. Export them as CSV.";
  const [headline, detail = ""] = verdict.split(/\. (.*)/);
  return [search.value ? "searching" : isOptimal && !view?.missed ? "proven" : "found", headline, detail];
}

function Action(): JSX.Element | null {
  const { value: current } = job;
  if (search.value) {
    return (
      <button type="button" class="primary" onClick={stopSearch}>
        Stop
      </button>
    );
  }
  const { kind, flags } = current?.question ?? {};
  if (
    !current ||
    lackOf(current) ||
    isReading.value ||
    !(kind === "tour" || kind === "tsplib" || kind === "queries")
  )
    return null;
  if (!isAnswerCurrent.value) {
    return (
      <button type="button" onClick={() => startSearch(current)}>
        Try again
      </button>
    );
  }
  const longer = Math.max(3 * Number(flags?.time_limit ?? 10), 10);
  return answer.value?.result.isOptimal === false ? (
    <button type="button" onClick={() => change((old) => setOption(old, "time_limit", String(longer)))}>
      Search {longer} s
    </button>
  ) : null;
}

export function Verdict(): JSX.Element {
  const [state, headline, detail] = wordsOfState();
  const share = isAnswerCurrent.value ? answer.value?.result.certainty : search.value?.share;
  const totals = isAnswerCurrent.value ? (answer.value?.result.view?.summary.slice(1) ?? []) : [];
  const onTry: OnTry = (...tried) =>
    change((old) => ({ ...old, options: withTried(project.value.options, ...tried) }));
  const dismiss = () => {
    refusal.value = null;
  };
  return (
    <section class="verdict" data-state={state} aria-busy={isReading.value} aria-label="Answer">
      <div class="figures">
        <p aria-live={search.value ? "off" : "polite"}>
          <strong>{headline}</strong>
          <span>{detail}</span>
          {totals.length > 0 && <small>{totals.join(" ")}</small>}
        </p>
        <Action />
      </div>
      {search.value && (share == null ? <progress key="busy" /> : <progress key="share" value={share} />)}
      <div class="notices">
        {refusal.value && (
          <div class="refusal">
            <Notice message={refusal.value} />
            <button type="button" class="bare" aria-label="Dismiss" onClick={dismiss}>
              ✕
            </button>
          </div>
        )}
        {keepingProblem.value && <Notice message={{ kind: "io", parts: [keepingProblem.value] }} />}
        {messages.value.map((message) => (
          <Notice message={message} onTry={onTry} />
        ))}
      </div>
    </section>
  );
}
