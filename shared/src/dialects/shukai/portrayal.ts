import { field, isOn, itemsOf, textOf } from "../../syntax/node";
import type { Portrayal } from "../portrayal";
import { firstTrigger } from "./lower";

export const PORTRAYAL: Portrayal = {
  isOptional: (tool, argument) =>
    !itemsOf(field(tool.node, "parameters")).some(
      (each) => textOf(each, "name") === argument && isOn(each, "required"),
    ),
  presetsOf: ({ tool }) =>
    new Map([["trigger", { fallback: { value: firstTrigger(tool), origin: "default" }, comesFirst: true }]]),
};
