-- For wrk: good and bad requests to most routes, in turn. The URL names a stored job.
local requests, turn = {}, 0

function init()
  local script = "sides = {'a', 'b'} function setup() return {} end function turn() return sides[roll(2)] end"
  local often = {
    wrk.format("POST", "/v1/simulate", nil, '{"games": 10, "board_length": 3}'),
    wrk.format("GET", "/v1/simulate?games=0"),
    wrk.format("POST", "/v1/simulate", nil, '{"games": '),
    wrk.format("GET", "/healthz"),
    wrk.format("GET", "/v1/nowhere"),
  }
  local seldom = {
    wrk.format("GET", "/v1/simulate?games=1000"),
    wrk.format("GET", "/v1/solve?board_length=3"),
    wrk.format("GET", "/v1/sweep?vary.board_length=2..3&format=csv"),
    wrk.format("GET", "/v1/replay"),
    wrk.format("GET", "/v1/simulate?game=five-colours&width=3&height=3&games=10"),
    wrk.format("POST", "/v1/simulate", nil, '{"games": 10, "script": "' .. script .. '"}'),
    wrk.format("GET", "/v1/games/fish-race"),
    wrk.format("GET", "/v1/jobs"),
    wrk.format("GET", wrk.path),
    wrk.format("GET", "/metrics"),
  }
  for _, rare in ipairs(seldom) do
    table.insert(requests, rare)
    for _ = 1, 10 do
      for _, common in ipairs(often) do table.insert(requests, common) end
    end
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end
