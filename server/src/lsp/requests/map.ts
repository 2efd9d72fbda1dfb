import type { MapRequests } from "#core";
import { Locator } from "../locator";
import type { Session } from "../session";
import { type Handlers, inFile, NOT_OURS } from "./answers";

export const mapRequests = ({ workspace }: Session): Handlers<MapRequests> => ({
  async "tooldef/map"({ uri }) {
    const { projectMap } = await import("../../service/map");
    return inFile(workspace, uri, NOT_OURS, async (file) => {
      const found = await projectMap({ project: file.project });
      if (!found) return { refusal: "The project has no tool and no agent." };
      const { map, places } = found;
      const locator = new Locator(workspace, file.project);
      const located = [...places].map(([id, place]) => [id, locator.location(place)]);
      return { map, places: Object.fromEntries(located) };
    });
  },
});
