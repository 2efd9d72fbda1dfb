import { ConfigurationTarget, type SecretStorage, window, workspace } from "vscode";

const ADDRESS = "talqing.baseUrl";

/** A key is kept for the address that it was given for, so that no change of the setting sends it elsewhere. */
const secretFor = (address: string) => `talqing.key ${address}`;

/** The address and the key. What is missing is asked for. */
export class Account {
  constructor(private readonly secrets: SecretStorage) {}

  /** The setting's scope is the machine, so a workspace cannot set it. */
  private async address(): Promise<string | undefined> {
    const settings = workspace.getConfiguration("tooldef");
    const known = settings.get<string>(ADDRESS)?.trim();
    if (known) return known;
    const given = await window.showInputBox({
      title: "Talqing's address",
      prompt: "The API of your workspace's region.",
      placeHolder: "https://api.us.talqing.com",
      ignoreFocusOut: true,
      validateInput: (text) => (/^\s*https?:\/\/\S+\s*$/.test(text) ? undefined : "An address starts with https://."),
    });
    if (given) await settings.update(ADDRESS, given.trim(), ConfigurationTarget.Global);
    return given?.trim();
  }

  async askForKey(): Promise<string | undefined> {
    const address = await this.address();
    if (!address) return undefined;
    const given = await window.showInputBox({
      title: `API key for ${address}`,
      prompt: "It is kept in VS Code's secret storage. Leave it empty to forget the key.",
      password: true,
      ignoreFocusOut: true,
    });
    const key = given?.trim();
    if (key) await this.secrets.store(secretFor(address), key);
    else if (key !== undefined) await this.secrets.delete(secretFor(address));
    return key;
  }

  /** As the command line takes them. Undefined if the user would not say. */
  async environment(): Promise<{ TALQING_BASE_URL: string; TALQING_API_KEY: string } | undefined> {
    const address = await this.address();
    const key = address && ((await this.secrets.get(secretFor(address))) ?? (await this.askForKey()));
    return address && key ? { TALQING_BASE_URL: address, TALQING_API_KEY: key } : undefined;
  }
}
