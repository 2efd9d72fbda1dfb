// Every request but those for diagnostics. This is a bundle of its own, so the first diagnostics do not wait for it.
import { serveActions } from "./actions";
import { serveColours } from "./colours";
import { serveEditing } from "./editing";
import { serveMoves } from "./moves";
import { serveNavigation } from "./navigation";
import { serveExtension } from "./requests";
import type { Session } from "./session";
import { serveStructure } from "./structure";

const FEATURES = [
  serveEditing,
  serveActions,
  serveNavigation,
  serveMoves,
  serveStructure,
  serveColours,
  serveExtension,
];

export function serveFeatures(session: Session): void {
  for (const serve of FEATURES) serve(session);
}
