import { ARGUMENTS } from "../../model/dialect";
import { field, isOn, itemsOf, textOf } from "../../syntax/node";
import type { Portrayal, Preset } from "../portrayal";
import { firstTrigger } from "./lower";

export const PORTRAYAL: Portrayal = {
  presetsOf({ tool }) {
    const presets = new Map<string, Preset>();
    presets.set("trigger", { fallback: { value: firstTrigger(tool), origin: "default" } });
    for (const parameter of itemsOf(field(tool.node, "parameters")))
      presets.set(`${ARGUMENTS}.${textOf(parameter, "name")}`, { required: isOn(parameter, "required") });
    return presets;
  },
};
