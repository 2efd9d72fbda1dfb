// curl's options, by what they do to the request.
import { tick } from "../../text/words";
import { refuse } from "../request";

/** `=` marks an option that takes a value, and `x/` its short form. */
const TABLE = {
  /** Options that say what the request is. */
  read: `X/request= url= url-query= H/header= d/data= data-ascii= data-raw= data-binary= data-urlencode= json= F/form=
    form-string= G/get I/head u/user= oauth2-bearer= b/cookie= A/user-agent= e/referer= r/range= m/max-time= g/globoff
    path-as-is`,
  /** Options for curl's own output or connection, which do not change the request. */
  harmless: `s/silent S/show-error v/verbose i/include show-headers f/fail fail-with-body fail-early o/output= O/remote-name
    J/remote-header-name output-dir= create-dirs w/write-out= D/dump-header= c/cookie-jar= N/no-buffer #/progress-bar
    no-progress-meter trace= trace-ascii= trace-time stderr= q/disable compressed basic 0/http1.0 http1.1 http2 http3
    http2-prior-knowledge 4/ipv4 6/ipv6 1/tlsv1 tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3 proto= ssl-no-revoke connect-timeout=
    limit-rate= max-filesize= max-redirs= retry-delay= retry-max-time= retry-all-errors retry-connrefused tcp-nodelay
    no-keepalive keepalive-time= noproxy= raw post301 post302 post303`,
  /** Options that a tool has nothing like, and usually works without. */
  dropped: `L/location location-trusted k/insecure cacert= capath= ciphers= pinnedpubkey= x/proxy= U/proxy-user= proxy-header=
    socks5= socks5-hostname= resolve= connect-to= interface= retry= z/time-cond= C/continue-at= anyauth`,
  /** Options that a tool has nothing like, and that the request needs. */
  impossible: `T/upload-file= K/config= E/cert= key= cert-type= key-type= pass= digest ntlm negotiate aws-sigv4= n/netrc
    netrc-file= netrc-optional unix-socket= abstract-unix-socket= request-target= variable= :/next`,
};

export interface Option {
  /** The option's long form, without the dashes. */
  readonly name: string;
  readonly effect: keyof typeof TABLE;
  /** The option as the command spells it. */
  readonly flag: string;
  readonly value: string;
}

const KNOWN = new Map(
  Object.entries(TABLE).flatMap(([effect, options]) =>
    options.split(/\s+/).flatMap((option) => {
      const [, short, name = "", takesValue] = /^(?:(.)\/)?([^=]+)(=)?$/.exec(option) ?? [];
      const known = { name, takesValue, effect: effect as Option["effect"] };
      return [`--${name}`, ...(short ? [`-${short}`] : [])].map((flag) => [flag, known] as const);
    }),
  ),
);

/** A word that is no option is a `url`. */
export function optionsIn(words: readonly string[]): Option[] {
  const options: Option[] = [];
  let next = 0;

  /** Says whether the option took a value. */
  function add(flag: string, attached: string | undefined): boolean {
    const { name, effect, takesValue } =
      KNOWN.get(flag) ??
      refuse(`the curl option ${tick(flag)} is unknown. If the request does not need it, take it out`);
    const value = takesValue ? (attached ?? words[next++] ?? refuse(`the curl option ${tick(flag)} has no value`)) : "";
    options.push({ name, effect, flag, value });
    return takesValue !== undefined;
  }

  while (next < words.length) {
    const word = words[next++] ?? "";
    if (word === "--") continue;
    const long = /^(--[^=\s]*)(?:[= ](.*))?$/s.exec(word);
    if (long) add(long[1] ?? "", long[2]);
    else if (!word.startsWith("-")) add("--url", word);
    else for (let at = 1; at < word.length && !add(`-${word[at]}`, word.slice(at + 1) || undefined); ) at++;
  }
  return options;
}
