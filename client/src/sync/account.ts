// The address and the key of each environment. What is missing or wrong is asked for.
import { ConfigurationTarget, type SecretStorage, window, workspace } from "vscode";
import { asPlainNotice } from "#protocol";
import type { Place } from "./environments";

const ADDRESS_SETTING = "talqing.baseUrl";

/** Two projects may each have a `staging`, and two environments may share a region's address. */
const scopeOf = ({ folder, env }: Place) => (env === undefined ? "" : ` ${env} ${folder}`);

/** A key is kept for the address that it was given for, so that no change of address sends it elsewhere. */
const keyName = (place: Place, address: string) => `talqing.key ${address}${scopeOf(place)}`;
const addressName = (place: Place) => `talqing.address${scopeOf(place)}`;

const forEnvironment = ({ env }: Place) => (env === undefined ? "" : ` (${env})`);

export class Accounts {
  constructor(private readonly secrets: SecretStorage) {}

  /** A workspace's files cannot change the address: it is in secret storage, or in a setting of the machine's scope. */
  private async knownAddress(place: Place): Promise<string | undefined> {
    if (place.env !== undefined) return this.secrets.get(addressName(place));
    return workspace.getConfiguration("tooldef").get<string>(ADDRESS_SETTING)?.trim() || undefined;
  }

  /** `reason` says what was wrong with the last address. */
  async askForAddress(place: Place, reason?: string): Promise<string | undefined> {
    const given = await window.showInputBox({
      title: `Talqing's address${forEnvironment(place)}`,
      prompt: asPlainNotice(reason ?? "The API of your workspace's region."),
      value: await this.knownAddress(place),
      placeHolder: "https://api.us.talqing.com",
      ignoreFocusOut: true,
      validateInput: (text) => (/^\s*https?:\/\/\S+\s*$/.test(text) ? undefined : "An address starts with https://."),
    });
    const address = given?.trim();
    if (!address) return undefined;
    if (place.env !== undefined) await this.secrets.store(addressName(place), address);
    else await workspace.getConfiguration("tooldef").update(ADDRESS_SETTING, address, ConfigurationTarget.Global);
    return address;
  }

  private async address(place: Place): Promise<string | undefined> {
    return (await this.knownAddress(place)) ?? this.askForAddress(place);
  }

  /** `reason` says what was wrong with the last key. */
  async askForKey(place: Place, reason?: string): Promise<string | undefined> {
    const address = await this.address(place);
    if (!address) return undefined;
    const given = await window.showInputBox({
      title: `API key for ${address}${forEnvironment(place)}`,
      prompt: asPlainNotice(reason ?? "It is kept in VS Code's secret storage. Leave it empty to forget the key."),
      password: true,
      ignoreFocusOut: true,
    });
    const key = given?.trim();
    if (key) await this.secrets.store(keyName(place, address), key);
    else if (key !== undefined) await this.secrets.delete(keyName(place, address));
    return key;
  }

  /** Undefined if the user will not say. */
  async of(place: Place): Promise<{ address: string; key: string } | undefined> {
    const address = await this.address(place);
    const key = address && ((await this.secrets.get(keyName(place, address))) ?? (await this.askForKey(place)));
    return address && key ? { address, key } : undefined;
  }
}
