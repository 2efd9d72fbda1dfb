import type { Rule } from "../../../analysis/rule";
import { entry } from "../../../collections";
import { domainNames } from "../../../lazy";
import type { Surroundings } from "../../../project/file-in-project";
import { keyRespellings } from "../../../rules/fixes";
import { wordsOf } from "../../../text/spelling";
import { didYouMean, sentences, tick } from "../../../text/words";
import { chain, get } from "../examples";

/** A secret that goes to more hosts than this belongs to none of them. */
const MOST_HOSTS = 20;
/** Words of secrets' names, and of hosts, that say nothing of whose they are. */
const COMMON =
  /^(?:api|apis|app|www|key|token|secret|auth|access|client|bearer|basic|private|public|prod|test|live|dev|webhook|hooks?)$/;

/** The part of a host that no token can change, in lower case. */
const fixedPartOf = (host: string) => (host.includes("}") ? host.replace(/^.*\}[^.]*\.?/s, "") : host).toLowerCase();

/** `stripe` for `api.stripe.com` and for `stripe.co.uk`. */
const ownerOf = (host: string) => domainNames().getDomainWithoutSuffix(fixedPartOf(host)) ?? undefined;

function isNamedAfter(secret: string, label: string): boolean {
  const words = wordsOf(secret).filter((word) => !COMMON.test(word));
  const letters = label.replaceAll("-", "");
  if (COMMON.test(letters) || letters.length < 3) return false;
  // `SHOPIFY` is named after `myshopify`, and `OPEN_AI` after `openai`.
  return words.some(
    (word, at) => word === letters || word + words[at + 1] === letters || (word.length >= 5 && letters.includes(word)),
  );
}

const knownHosts = new WeakMap<Surroundings, Map<string, string[]>>();

/** The hosts that a secret goes to, if there are several, and not too many. */
const hostsOf = (secret: string, surroundings: Surroundings): string[] =>
  entry(
    entry(knownHosts, surroundings, () => new Map()),
    secret,
    () => {
      const hosts = new Set<string>();
      for (const host of surroundings.keys(`hosts of ${secret}`)) if (hosts.add(host).size > MOST_HOSTS) return [];
      return hosts.size > 1 ? [...hosts] : [];
    },
  );

const sending = (url: string, secret: string) =>
  get(url, { headers: { Authorization: `Bearer {{secrets.${secret}}}` } });
const AIRTABLE = sending("https://api.airtable.com/v0/meta/bases", "AIRTABLE_TOKEN");

export const misdirectedSecret: Rule = {
  code: "misdirected-secret",
  severity: "warning",
  roots: ["secrets"],
  parts: ["url", "query", "header", "body"],
  explanation:
    "A request sends one service's secret to another. The request fails, and the other service gets the secret. It is reported when a secret goes to two domains, and the names show which use is the slip: the secret is named after the other domain, or another secret is named after this one.",
  example: () => ({
    wrong: chain(AIRTABLE, sending("https://api.stripe.com/v1/balance", "AIRTABLE_TOKEN")),
    right: chain(AIRTABLE, sending("https://api.stripe.com/v1/balance", "STRIPE_KEY")),
  }),
  read(read, { step, surroundings }) {
    const [secret, host] = [read.path[0], step?.request?.urlParts?.host];
    if (secret === undefined || !host) return undefined;
    const hosts = hostsOf(secret, surroundings);
    const owner = hosts.length > 0 ? ownerOf(host) : undefined;
    if (
      !owner ||
      fixedPartOf(host)
        .split(".")
        .some((label) => isNamedAfter(secret, label))
    )
      return undefined;
    // One company may have several domains, as `hubspot.com` and `hubapi.com` show.
    const others = hosts.filter((each) => (ownerOf(each) ?? owner).slice(0, 3) !== owner.slice(0, 3));
    const home = others.find((each) => isNamedAfter(secret, ownerOf(each) ?? ""));
    const elsewhere = home ?? others[0];
    if (!elsewhere) return undefined;
    const known = new Set([...surroundings.keys("secrets sent"), ...surroundings.suppliedKeys("secrets")]);
    const meant = [...known].filter((name) => isNamedAfter(name, owner));
    if (!home && meant.length === 0) return undefined;
    return {
      message: sentences(
        `${tick(secret)} also goes to ${tick(elsewhere)}, and seems to belong there. This request hands it to ${tick(host)}.`,
        didYouMean(meant) || "Use the secret of that service.",
      ),
      fixes: () => keyRespellings(read, meant),
    };
  },
};
