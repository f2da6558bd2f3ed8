-- What makes each call a good one, so that only the value under test is at fault.
local good = {}

-- Other words by which an error may name a parameter.
good.synonyms = {
  col = "cell", row = "cell", bindings = "binding", target = "field", style = "color", value = "uniform", data = "save",
}

local function nothing() end

local TILESET = { tile_size = 16, tiles = { ["#"] = { collision = "solid" } } }
local COMPONENTS = {
  animation = { animation = { sheet = "strip.json" } },
  text = { text = { text = "Some words" } },
  tilemap = { tilemap = { tileset = TILESET, rows = { "##", "##" } } },
  collider = { collider = {}, body = {} },
  body = { collider = {}, body = {} },
  character = { collider = {}, character = {} },
  joint = { collider = {}, body = {}, joint = { type = "hinge" } },
  parallax = { parallax = {}, sprite = {} },
  particles = { particles = { rate = 200 } },
  shader = { shader = { file = "plain.frag" }, sprite = {} },
  sound = { sound = { file = "beep.wav" } },
  agent = { agent = {} },
  fsm = { fsm = { machine = "machine.lua" } },
  widget = { widget = { type = "button", text = "Go" } },
  ui_theme = { ui_theme = {}, widget = { type = "button", text = "Go" } },
  entity = { collider = {}, body = {}, sprite = {} },
}

-- Makes a thing that has the members of this class.
function good.owner(name)
  if name == "task" then
    return world.spawn({}):after(1, nothing)
  elseif name == "voice" then
    return audio.play("beep.wav")
  elseif name == "tile" then
    return world.spawn(COMPONENTS.tilemap).tilemap:tile(0, 0)
  end
  local fields = COMPONENTS[name] or { [name] = {} }
  local it = world.spawn(fields, { transform = { x = 20, y = 20 } })
  if name == "agent" then
    it.agent:move_to(50, 10)
  end
  return name == "entity" and it or it[name]
end

local BY_NAME = {
  action = "go", negative = "go", positive = "go", bindings = { "key:A" }, binding = "key:A", bus = "music",
  component = "text", path = "strip.json", points = { 0, 0, 30, 0, 10, 30 },
  machine = { initial = "a", states = { a = {} } },
  ["audio.play path"] = "beep.wav", ["audio.music path"] = "beep.wav", ["audio.latency seconds"] = 0,
  ["draw.image path"] = "strip.png", ["tilemap.set tile"] = "#", ["world.each ..."] = "sprite",
  ["t.step_until fn"] = function() return true end,
  ["entity.tween target"] = { x = 0 }, ["entity.tween fields"] = { x = 1 },
}

local BY_KIND = {
  number = 1, integer = 1, string = "a", boolean = true, any = 1, ["function"] = nothing, fun = nothing,
}

local function argument(call, parameter)
  local kind = parameter.kind:match("^%a+")
  local known = BY_NAME[("%s.%s %s"):format(call.owner, call.name, parameter.name)] or BY_NAME[parameter.name]
  if known then
    return known
  elseif kind == "Entity" then
    return world.spawn(parameter.name == "widget" and COMPONENTS.widget or COMPONENTS.body)
  end
  return parameter.kind:find("table") and {} or BY_KIND[kind]
end

function good.arguments(call)
  if call.name == "layer" then
    audio.music("beep.wav", { layers = { a = "beep.wav" } })
  elseif call.name == "pop" then
    scene.push({})
  end
  local arguments = {}
  for i, parameter in ipairs(call.parameters) do
    arguments[i] = argument(call, parameter)
  end
  return arguments
end

return good
