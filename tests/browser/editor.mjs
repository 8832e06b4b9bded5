export const editor = (page) => page.getByRole("textbox", { name: "Lua script" });

export async function write(page, script) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(script);
}
