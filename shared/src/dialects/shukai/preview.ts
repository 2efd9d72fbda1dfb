import { field, isOn, itemsOf, textOf } from "../../syntax/node";
import type { PreviewProvider } from "../preview";
import { firstTrigger } from "./lower";

export const PREVIEW: PreviewProvider = {
  isOptional: (tool, argument) =>
    !itemsOf(field(tool.node, "parameters")).some(
      (each) => textOf(each, "name") === argument && isOn(each, "required"),
    ),
  presetsOf: ({ tool }) =>
    new Map([["trigger", { fallback: { value: firstTrigger(tool), origin: "default" }, comesFirst: true }]]),
};
