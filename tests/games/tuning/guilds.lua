-- Guilds
-- Ten guilds of four numbers each. One spin settles a quarrel between two, so the true chances have a formula.
-- Any guilds that are alike are evenly matched, so there is always a solution.

rules = {
  home = 1,
  away = 2,
  banner = 3,
  guilds = {
    { might = 8, craft = 9, guile = 7, watch = 12 },
    { might = 10, craft = 10, guile = 8, watch = 7 },
    { might = 7, craft = 7, guile = 10, watch = 11 },
    { might = 9, craft = 13, guile = 13, watch = 7 },
    { might = 8, craft = 11, guile = 11, watch = 9 },
    { might = 9, craft = 13, guile = 8, watch = 13 },
    { might = 7, craft = 9, guile = 8, watch = 7 },
    { might = 13, craft = 12, guile = 13, watch = 9 },
    { might = 13, craft = 9, guile = 8, watch = 8 },
    { might = 9, craft = 9, guile = 12, watch = 13 },
  },
}
rule_info = {
  home = { min = 1, max = 10, tune = false },
  away = { min = 1, max = 10, tune = false },
  ["guilds.*.*"] = { min = 2, max = 20 },
}
sides = { "home", "away" }

local function force(guild, rival)
  local sum = guild.might * (guild.craft + 4) + guild.guile * (24 - rival.watch)
  return sum * sum
end

function setup() return {} end

function turn()
  local home, away = rules.guilds[rules.home], rules.guilds[rules.away]
  return sides[spin { force(home, away), force(away, home) }]
end
