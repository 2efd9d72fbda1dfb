import { type ImportRequests, importSource, isRefusal } from "#core";
import type { Handlers } from "./answers";

export const importRequests: Handlers<ImportRequests> = {
  "tooldef/importables"({ text }) {
    const source = importSource(text);
    return isRefusal(source) ? source : source.importables;
  },
  "tooldef/import"({ text, names }) {
    const source = importSource(text);
    return isRefusal(source) ? source : source.convert(names);
  },
};
