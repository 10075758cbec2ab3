// What is asked.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { setOption } from "../project/changes";
import { type Project, type Question, textsOf, usesOf } from "../project/model";
import { OF_TARGETS, OPTION_GROUPS, QUESTION_LABELS } from "../project/options";
import { job } from "../state/planning";
import { type End, locate, point, typedEnd } from "../state/pointing";
import { change, project } from "../state/work";
import { Switch } from "./fields";
import { FileChooser } from "./file-chooser";
import { GroupFields, ProjectOption } from "./options-panel";
import { PlaceField } from "./place-field";

function Questions(): JSX.Element {
  const { value: current } = project;
  const rare = (["queries", "tsplib"] as const).filter(
    (kind) => kind === current.question || usesOf(current, kind).length,
  );
  const questions: Question[] = ["tour", "route", "nearest", "reach", ...rare];
  const ask = (old: Project, question: Question) => {
    const hasTwoEnds = question === "tour" && old.options.to;
    return { ...(hasTwoEnds ? setOption(old, "return", false) : old), question };
  };
  return (
    <fieldset class="questions" aria-label="Question">
      {questions.map((question) => (
        <label key={question}>
          <input
            type="radio"
            name="question"
            value={question}
            checked={question === current.question}
            onChange={() => change((old) => ask(old, question))}
          />
          {QUESTION_LABELS[question]}
        </label>
      ))}
    </fieldset>
  );
}

function EndField({
  end,
  label,
  placeholder,
}: {
  end: End;
  label: string;
  placeholder?: string;
}): JSX.Element {
  const enter = (typed: string) => change((old) => setOption(old, end, typed));
  return (
    <PlaceField name={end} {...{ label, placeholder }} value={typedEnd(project.value, end)} onEnter={enter} />
  );
}

function Vias(): JSX.Element {
  const places = textsOf(project.value.options, "via");
  const fields = [...places, ""];
  const enter = (place: number, typed: string) =>
    change((old) => setOption(old, "via", fields.with(place, typed).filter(Boolean)));
  return (
    <>
      {fields.map((value, place) => (
        <PlaceField
          key={`${place} ${value}`}
          name="via"
          label={place ? "And then" : "On the way"}
          placeholder="Optional"
          value={value}
          onEnter={(typed) => enter(place, typed)}
        />
      ))}
    </>
  );
}

/** With only a map or only targets, there is nothing to choose. */
function RangeChoice(): JSX.Element | null {
  const { value: current } = project;
  if (!usesOf(current, "map").length || !usesOf(current, "targets").length) return null;
  const onSwitch = (isOn: boolean) => change((old) => setOption(old, OF_TARGETS, isOn));
  return (
    <Switch name={OF_TARGETS} isOn={current.options[OF_TARGETS] === true} onSwitch={onSwitch}>
      List the targets, not the cells
    </Switch>
  );
}

function Finder(): JSX.Element {
  const [unknown, setUnknown] = useState("");
  const find = (typed: string, field: { value: string }) => {
    const at = locate(typed);
    setUnknown(at ? "" : typed);
    if (!at) return;
    field.value = "";
    point({ x: at.x, y: at.y, layer: at.layer });
  };
  return (
    <>
      <PlaceField name="find" label="Find on the map" value="" onEnter={find} />
      {unknown && <small role="status">Nothing is called “{unknown}”.</small>}
    </>
  );
}

export function QuestionPanel(): JSX.Element {
  const { question, options, isExample } = project.value;
  if (question === "page") {
    return (
      <div class="drop">
        <p>
          This plan comes from a saved page, which holds no world. Follow it here, or add its files to plan
          again.
        </p>
        <FileChooser style="primary">Choose files</FileChooser>
      </div>
    );
  }
  const rules = OPTION_GROUPS.find(({ owner, isRare }) => owner === "tour" && !isRare);
  const [hasStart, goals] = [
    question !== "queries" && question !== "tsplib",
    job.value?.question.flags.nearest,
  ];
  return (
    <>
      {isExample && (
        <p class="hint">
          This is an example. Click the map to change it, or drop your own lists of targets and teleports on
          this page.
        </p>
      )}
      <Questions />
      <div class="grid">
        {hasStart && (
          <EndField end="from" label="Start" placeholder={question === "tour" ? "Anywhere" : undefined} />
        )}
        {question === "route" && <EndField end="to" label="End" />}
        {question === "tour" && (
          <EndField end="to" label="End" placeholder={options.return ? "At the start" : "Anywhere"} />
        )}
      </div>
      {question === "route" && <Vias />}
      {question === "route" && (options.closest || usesOf(project.value, "map").length > 0) && (
        <ProjectOption keyword="closest" />
      )}
      {question === "reach" && <ProjectOption keyword="within" />}
      {question === "reach" && <RangeChoice />}
      {question === "nearest" && goals && <p>It goes to the nearest of {goals}.</p>}
      {question === "tour" && (
        <Switch
          name="return"
          isOn={options.return === true}
          onSwitch={(isOn) => change((old) => setOption(old, "return", isOn))}
        >
          Return to the start
        </Switch>
      )}
      {question === "tour" && rules && <GroupFields group={rules} />}
      {hasStart && <Finder />}
    </>
  );
}
