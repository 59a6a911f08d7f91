-- Has wrk ask for a file's paths at random, and print its figures as JSON: wrk -s requests.lua URL -- FILE RATE CHECK
-- RATE is each thread's requests a second, or 0 for as many as it can. CHECK is "none", "busy" to count 503s, or
-- "replies" if tabs and two right replies follow each path. That needs a thread for each connection, since wrk does
-- not say which request a reply is for.
local ffi = require("ffi")
ffi.cdef("typedef struct { long seconds, nanos; } moment; int clock_gettime(int, moment *);")
local moment = ffi.new("moment")

local function milliseconds()
  ffi.C.clock_gettime(0, moment)
  return tonumber(moment.seconds) * 1e3 + tonumber(moment.nanos) / 1e6
end

local threads, rows, asked = {}, {}, nil
busy, first, second, neither = 0, 0, 0, 0

function setup(thread)
  table.insert(threads, thread)
  thread:set("seed", #threads)
end

local checks = {
  busy = function(status)
    if status == 503 then busy = busy + 1 end
  end,
  replies = function(status, _, body)
    if status ~= 200 then return end
    body = body:gsub("[\t\n]", "")
    if body == asked.first then first = first + 1
    elseif body == asked.second then second = second + 1
    else neither = neither + 1 end
  end,
}

function init(arguments)
  math.randomseed(os.time() + seed)
  for line in io.lines(arguments[1]) do
    local path, one, other = line:match("([^\t]*)\t?([^\t]*)\t?(.*)")
    table.insert(rows, { request = wrk.format("GET", path), first = one, second = other })
  end
  response = checks[arguments[3]]
  local rate, due = tonumber(arguments[2]), nil
  if rate > 0 then
    -- Requests keep to a timetable, so a slow reply does not lower the rate.
    delay = function()
      local now = milliseconds()
      due = (due or now) + 1000 / rate
      return math.max(0, due - now)
    end
  end
end

function request()
  asked = rows[math.random(#rows)]
  return asked.request
end

function done(summary, latency)
  local errors = summary.errors
  local figures = {
    requests = summary.requests, seconds = summary.duration / 1e6, p99_ms = latency:percentile(99) / 1e3, longest_ms = latency.max / 1e3,
    failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout,
  }
  for _, name in ipairs({ "busy", "first", "second", "neither" }) do
    figures[name] = 0
    for _, thread in ipairs(threads) do figures[name] = figures[name] + thread:get(name) end
  end
  local fields = {}
  for name, value in pairs(figures) do table.insert(fields, string.format('"%s":%s', name, value)) end
  print("{" .. table.concat(fields, ",") .. "}")
end
