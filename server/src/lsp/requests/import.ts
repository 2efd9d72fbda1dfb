import { type ImportRequests, isRefusal } from "#core";
import type { Handlers } from "./answers";

const service = () => import("../../service/import");

export const importRequests: Handlers<ImportRequests> = {
  "tooldef/importables": async ({ text, platform }) => (await service()).listImportables({ text, platform }),
  async "tooldef/import"({ text, platform, names, withheld, requiredOnly, isReviewed }) {
    const result = await (await service()).importTools({ text, platform, names, withheld, requiredOnly, isReviewed });
    return isRefusal(result) ? result : { tools: result.tools.value, remarks: result.remarks, skipped: result.skipped };
  },
};
