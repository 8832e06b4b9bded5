// Leaving a game and coming back to it. Each is found as it was left: one of my games for good, and a listed game for as
// long as the tab is open.
import { type Address, type Entries, settingsOf, switchedTo } from "./address";
import { changeSettings, type MyGame, ownerOf } from "./myGames";
import { readJson, type Stored, stored } from "./storage";

/** The default game has no name in the address, and goes by an empty one here. */
const settingsKey = (name: string): Stored => stored(`settings.${name}`, "sessionStorage");

export function rememberSettings(address: Address): void {
  const mine = ownerOf(address);
  if (mine) changeSettings(mine, settingsOf(address));
  else if (!address.has("script")) settingsKey(address.get("game") ?? "").write(JSON.stringify(settingsOf(address)));
}

export function onListedGame(address: Address, name: string, isDefault: boolean): Address {
  const settings = readJson<Entries>(settingsKey(isDefault ? "" : name));
  return switchedTo(address, { ...(isDefault ? {} : { game: name }), ...settings });
}

export const onMyGame = (address: Address, { id, content, settings }: MyGame): Address =>
  switchedTo(address, { mine: id, ...content, ...settings });
