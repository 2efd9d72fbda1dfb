/** The manifest and the build have this name too. */
export const PLUGIN_NAME = "tooldef-typescript-plugin";

/** What the extension tells the plugin. */
export interface PluginSettings {
  /** For each open file of a tool's code, by its path: the types of its input and its globals. */
  readonly declarations: Record<string, string>;
}
