import type { Rule } from "../../../analysis/rule";
import { entry } from "../../../collections";
import { domainNames } from "../../../lazy";
import { type Read, readsOf } from "../../../model/document";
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

/** A name that ends so is that of a setting, which any service may be told. */
const NO_CREDENTIAL = /_(?:id|number|phone|email|url)$/i;
/** Domains that take the same credentials, although their names are not alike. */
const FAMILIES = [
  /^(?:microsoft|office|outlook|sharepoint|azure|dynamics|windows)/,
  /^(?:salesforce|force)$/,
  /^(?:atlassian|jira|bitbucket)/,
  /^(?:google|youtube|firebase)/,
  /^(?:facebook|instagram|whatsapp|meta)$/,
];

/** The part of a host that no token can change, in lower case. */
const fixedPartOf = (host: string) => (host.includes("}") ? host.replace(/^.*\}[^.]*\.?/s, "") : host).toLowerCase();

/** `stripe` for `api.stripe.com` and for `stripe.co.uk`. */
const ownerOf = (host: string) => domainNames().getDomainWithoutSuffix(fixedPartOf(host)) ?? undefined;

/** One company may have several domains, as `hubspot.com` and `hubapi.com` show. */
const areRelated = (a: string, b: string) =>
  a.slice(0, 3) === b.slice(0, 3) || FAMILIES.some((family) => family.test(a) && family.test(b));

/** Whether a host is one that anybody can rent, as under `herokuapp.com`. Its domain says nothing of its owner. */
function isRented(host: string): boolean {
  const fixed = fixedPartOf(host);
  return (
    /\.amazonaws\.com$/.test(fixed) || domainNames().parse(fixed, { allowPrivateDomains: true }).isPrivate === true
  );
}

/** A word of the secret's name that is only a part of the label counts if it has `shortest` letters. */
function isNamedAfter(secret: string, label: string, shortest = 5): boolean {
  const words = wordsOf(secret).filter((word) => !COMMON.test(word));
  const letters = label.replaceAll("-", "");
  if (COMMON.test(letters) || letters.length < 3) return false;
  // `SHOPIFY` is named after `myshopify`, and `OPEN_AI` after `openai`.
  return words.some(
    (word, at) =>
      word === letters || word + words[at + 1] === letters || (word.length >= shortest && letters.includes(word)),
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
    if (secret === undefined || !step || !host) return undefined;
    const hosts = NO_CREDENTIAL.test(secret) ? [] : hostsOf(secret, surroundings);
    const owner = hosts.length > 0 ? ownerOf(host) : undefined;
    if (!owner) return undefined;
    const labels = fixedPartOf(host).split(".");
    const belongsHere = (name: string) => labels.some((label) => isNamedAfter(name, label, 3));
    // Beside this service's own secret, one in the body is passed on purpose, as for a callback.
    const signsIn = ({ root, path: [name = ""], template }: Read) =>
      root === "secrets" && template.place.part === "header" && belongsHere(name);
    if (belongsHere(secret) || (read.template.place.part === "body" && readsOf(step).some(signsIn))) return undefined;
    const others = hosts.filter((each) => !areRelated(ownerOf(each) ?? owner, owner));
    const home = others.find((each) => isNamedAfter(secret, ownerOf(each) ?? ""));
    const elsewhere = home ?? others[0];
    if (!elsewhere) return undefined;
    const known = new Set([...surroundings.keys("secrets sent"), ...surroundings.suppliedKeys("secrets")]);
    const meant = [...known].filter((name) => isNamedAfter(name, owner));
    if (meant.length === 0 && (!home || isRented(host))) return undefined;
    return {
      message: sentences(
        `${tick(secret)} also goes to ${tick(elsewhere)}, and seems to belong there. This request hands it to ${tick(host)}.`,
        didYouMean(meant) || "Use the secret of that service.",
      ),
      fixes: () => keyRespellings(read, meant),
    };
  },
};
