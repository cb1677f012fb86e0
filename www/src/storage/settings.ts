// Small choices that hold for every tab. With storage off, they hold until the page is left.

import * as v from "valibot";

export function loadSetting<Schema extends v.GenericSchema>(
  key: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export function saveSetting(key: string, value: object): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Nothing of the user's work is lost, so there is nothing to say.
  }
}
