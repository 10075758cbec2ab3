import type { JSX } from "preact";
import { setOption } from "../project/changes";
import type { OptionValue } from "../project/model";
import { OPTION_GROUPS, type OptionGroup, optionOf } from "../project/options";
import { change, project } from "../state/work";
import { OptionField } from "./fields";

export function ProjectOption({ keyword }: { keyword: string }): JSX.Element {
  const onSet = (keyword: string, value: OptionValue) => change((old) => setOption(old, keyword, value));
  return <OptionField option={optionOf(keyword)} options={project.value.options} onSet={onSet} />;
}

export function GroupFields({ group }: { group: OptionGroup }): JSX.Element {
  return (
    <>
      {group.options.map(({ keyword }) => (
        <ProjectOption key={keyword} keyword={keyword} />
      ))}
    </>
  );
}

/** The usual options of one question are beside it instead. */
export function OptionsPanel(): JSX.Element {
  const section = (group: OptionGroup) => {
    const count = group.options.filter(({ keyword }) => keyword in project.value.options).length;
    if (!group.isRare) return group.owner === "world" && <GroupFields key={group.title} group={group} />;
    return (
      <details key={group.title}>
        <summary>
          {group.title}
          {count > 0 && <small>{count} set</small>}
        </summary>
        <GroupFields group={group} />
      </details>
    );
  };
  return <>{OPTION_GROUPS.map(section)}</>;
}
