-- Weighted rock, paper, scissors
-- A win with rock counts 2 points, and any other 1. The equilibrium is rock 1/4, paper 1/2 and scissors 1/4.

sides = { "left", "right" }

local hands = { "rock", "paper", "scissors" }
local beats = { rock = "scissors", paper = "rock", scissors = "paper" }

function setup() return {} end

function view() return {} end

function turn()
  local left, right = choose("left", hands), choose("right", hands)
  local measures = { points = 0 }
  for _, hand in ipairs(hands) do
    measures["left_" .. hand], measures["right_" .. hand] = left == hand and 1 or 0, right == hand and 1 or 0
  end
  if left == right then return "draw", measures end
  local left_wins = beats[left] == right
  local worth = (left_wins and left or right) == "rock" and 2 or 1
  measures.points = left_wins and worth or -worth
  return left_wins and "left" or "right", measures
end
