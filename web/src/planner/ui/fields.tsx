// Labelled controls. A text counts once it is entered, and not with each key.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { type Options, type OptionValue, textOf, textsOf } from "../project/model";
import type { Option } from "../project/options";

interface TextProps {
  label: string;
  value: string;
  onEnter(value: string, field: { value: string }): void;
  onType?(value: string): void;
  kind?: "text" | "number" | "whole" | "lines";
  placeholder?: string;
  help?: string;
  /** To choose from. */
  suggestions?: string[];
  name?: string;
}

export function TextField(props: TextProps): JSX.Element {
  const { label, value, onEnter, onType, kind = "text", placeholder, help, suggestions, name } = props;
  const [id, field] = [useId(), useRef<HTMLInputElement & HTMLTextAreaElement>(null)];
  // Only a new value replaces what is being typed, as drafts redraw the page meanwhile.
  useEffect(() => {
    if (field.current) field.current.value = value;
  }, [value]);
  const common = {
    id,
    name,
    placeholder,
    ref: field,
    spellcheck: false,
    "aria-describedby": help && `${id}-help`,
    onChange: () => field.current?.reportValidity() && onEnter(field.current.value.trim(), field.current),
    onInput: () => onType?.(field.current?.value ?? ""),
  };
  const step = kind === "whole" ? { step: 1, min: 0, max: Number.MAX_SAFE_INTEGER } : { step: "any" };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {kind === "lines" && <textarea {...common} rows={Math.min(value.split("\n").length + 1, 6)} />}
      {kind === "text" && (
        <input {...common} type="text" autocomplete="off" list={suggestions && `${id}-list`} />
      )}
      {(kind === "number" || kind === "whole") && <input {...common} type="number" {...step} />}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  choices: readonly (readonly [value: string, words: string])[];
  onChoose(value: string): void;
  name?: string;
}

export function Choice({ label, value, choices, onChoose, name }: ChoiceProps): JSX.Element {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  return (
    <label class="field">
      {label}
      <select name={name} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {all.map(([own, words]) => (
          <option key={own} value={own}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SwitchProps {
  isOn: boolean;
  onSwitch(isOn: boolean): void;
  children: ComponentChildren;
  name?: string;
}

export function Switch({ isOn, onSwitch, children, name }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        name={name}
        checked={isOn}
        onChange={(event) => onSwitch(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface OptionProps {
  option: Option;
  options: Options;
  onSet(keyword: string, value: OptionValue): void;
}

/** A line of two quotes stands for an empty value. */
export function OptionField({ option, options, onSet }: OptionProps): JSX.Element {
  const { keyword: name, label, control, placeholder, help } = option;
  const [value, set] = [textOf(options, name), (value: OptionValue) => onSet(name, value)];
  if (control === "flag") {
    return (
      <Switch name={name} isOn={options[name] === true} onSwitch={set}>
        {label}
      </Switch>
    );
  }
  if (typeof control !== "string")
    return <Choice {...{ name, label, value }} choices={control} onChoose={set} />;
  if (control !== "lines")
    return <TextField {...{ name, label, value, placeholder, help }} kind={control} onEnter={set} />;
  const lines = textsOf(options, name).map((line) => line || '""');
  const setLines = (text: string) => {
    const filled = text.split("\n").filter((line) => line.trim());
    set(filled.map((line) => (line.trim() === '""' ? "" : line.trim())));
  };
  return (
    <TextField
      {...{ name, label, placeholder, help }}
      kind="lines"
      value={lines.join("\n")}
      onEnter={setLines}
    />
  );
}
