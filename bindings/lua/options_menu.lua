-- The script of the scene that ui.options pushes. It runs inside the game, and uses nothing that a game could not.
local settings = require("builtin:settings")

--- Apart from its entity, where the name of any field could be that of one of the game's own components.
---@class OptionsMenu: MenuOptions
---@field root Entity
---@field players integer
---@field handlers table<Entity, function> What each control does.
---@field choices Choices
---@field page Entity
---@field player integer? Whose controls are shown. Nil is everyone's.
---@field cells {button: Entity, action: string, pad: boolean}[]
---@field capture {cell: table, prompt: Entity, since: integer}?
---@field save_at integer? The tick.
local Menu = {}
Menu.__index = Menu

local SAVE_SECONDS = 1 -- A write waits for the disk, so it is not made for each step of a slider.
local CAPTURE_SECONDS = 5
local MOST_LATENCY = 0.3
local BINDING_LIMIT = 15
local WORDS = { fullscreen = "Full screen", press_key = "Press a key for", press_button = "Press a button for" }

---@param name string
---@return string
function Menu:words(name)
  return self.labels and self.labels[name] or WORDS[name] or (name:gsub("_", " "):gsub("^%l", string.upper))
end

---@param parent Entity
---@param widget table
---@param name string?
---@return Entity
local function add(parent, widget, name)
  local entity = world.spawn({ name = name, widget = widget })
  entity:set_parent(parent, false)
  return entity
end

---@param parent Entity
---@param name string
---@param widget table
---@param handler fun(value: any)
---@return Entity
function Menu:add_control(parent, name, widget, handler)
  widget[widget.type == "button" and "on_press" or "on_change"] = "worked"
  local control = add(parent, widget, name)
  self.handlers[control] = handler
  return control
end

---@param parent Entity
---@param name string
---@param method fun(self: OptionsMenu)
function Menu:add_button(parent, name, method)
  self:add_control(parent, name, { type = "button", text = self:words(name), fill_x = true }, function()
    method(self)
  end)
end

---@param width number Before the theme's scale.
---@param fields table
---@param name string?
---@return Entity
function Menu:add_panel(width, fields, name)
  local view_width, view_height = view.size()
  local scale = self.root.ui_theme.scale
  local unit = scale > 0 and scale or math.max((view_height + 180) // 270, 1)
  fields.type = "panel"
  fields.width = math.max(math.min(width * unit, view_width - 4 * unit), 1)
  fields.max_height = math.max(view_height - 4 * unit, 1)
  return add(self.root, fields, name)
end

---@param title string
---@param width number
function Menu:begin_page(title, width)
  if self.page then self.page:destroy() end
  self.handlers = {}
  self.page = self:add_panel(width, {}, title .. " page")
  add(self.page, { type = "label", text = self:words(title), align = "center", color = self.accent })
end

function Menu:note_change()
  self.save_at = game.tick + SAVE_SECONDS * game.tick_rate
end

function Menu:save()
  if not self.save_at then return end
  self.save_at = nil
  local saved, why = save.write(settings.SLOT, self.choices)
  if not saved then print("the options were not saved: " .. why) end
end

-- The first page.

---@param name string
---@param fields table The slider's value and range.
---@param describe fun(value: number): string
---@param apply fun(value: number)
function Menu:add_slider(name, fields, describe, apply)
  local function caption(value) return self:words(name) .. " " .. describe(value) end
  local slider
  fields.type, fields.text = "slider", caption(fields.value)
  slider = self:add_control(self.body, name, fields, function(value)
    apply(value)
    slider.widget.text = caption(value)
    self:note_change()
  end)
end

---@param bus string? Nil for the volume of everything.
function Menu:add_volume(bus)
  local volume = bus and audio.bus_volume(bus) or audio.volume()
  self:add_slider(bus or "volume", { value = volume, max = math.max(volume, 1), step = 0.05 },
    function(value) return ("%.0f%%"):format(value * 100) end,
    function(value)
      if bus then
        self.choices.buses[bus] = audio.bus_volume(bus, value)
      else
        self.choices.volume = audio.volume(value)
      end
    end)
end

function Menu:show_settings()
  self:begin_page("options", 200)
  self.cells = nil
  self.body = add(self.page, { fill_y = true })
  self:add_volume()
  for _, bus in ipairs(self.buses or audio.buses()) do
    self:add_volume(bus)
  end
  if self.latency then
    self:add_slider("latency", { value = audio.latency(), min = -MOST_LATENCY, max = MOST_LATENCY, step = 0.005 },
      function(value) return ("%.0f ms"):format(value * 1000) end,
      function(value) self.choices.latency = audio.latency(value) end)
  end
  local switch = { type = "toggle", text = self:words("fullscreen"), checked = view.fullscreen() }
  self.switch = self:add_control(self.body, "fullscreen", switch, function(on)
    self.choices.fullscreen = view.fullscreen(on)
    self:note_change()
  end)
  if #self:listed_actions() > 0 then self:add_button(self.body, "controls", self.show_controls) end
  self:add_button(self.page, "back", self.back)
end

-- The page of controls.

---@param list any[]
---@param item any
---@return integer?
local function index_of(list, item)
  for index, own in ipairs(list) do
    if own == item then return index end
  end
end

---@param control string
---@return boolean
local function is_on_pad(control)
  return control:sub(1, 4) == "pad:"
end

---@param bindings string[]
---@param pad boolean
---@return integer?
local function first_on(bindings, pad)
  for index, control in ipairs(bindings) do
    if is_on_pad(control) == pad then return index end
  end
end

---@return string[]
function Menu:listed_actions()
  local own, listed = input.actions(self.player), {}
  for _, action in ipairs(self.actions or own) do
    local shown = index_of(own, action)
    if action:match("^ui_") then shown = self.actions and pcall(input.bindings, action) end -- Some need no declaring.
    if shown then listed[#listed + 1] = action end
  end
  return listed
end

function Menu:show_bindings()
  for _, cell in ipairs(self.cells) do
    local bindings = input.bindings(cell.action, self.player)
    local control = bindings[first_on(bindings, cell.pad)]
    cell.button.widget.text = control and ui.control_name(control) or "-"
  end
end

function Menu:fill_rows()
  for _, row in ipairs(self.body:children()) do
    row:destroy()
  end
  self.cells = {}
  for _, action in ipairs(self:listed_actions()) do
    local row = add(self.body, { layout = "row" })
    add(row, { type = "label", text = self:words(action), fill_x = true })
    for _, device in ipairs({ "keyboard", "pad" }) do
      local cell = { action = action, pad = device == "pad" }
      cell.button = self:add_control(row, action .. " " .. device, { type = "button", fill_x = true }, function()
        self:begin_capture(cell)
      end)
      self.cells[#self.cells + 1] = cell
    end
  end
  self:show_bindings()
end

function Menu:show_controls()
  self:begin_page("controls", 260)
  if self.player then
    local names = {}
    for player = 1, self.players do
      names[player] = self:words("player") .. " " .. player
    end
    local chooser = { type = "list", visible_rows = 1, items = names, selected = self.player }
    self:add_control(self.page, "player", chooser, function(player)
      self.player = player
      self:fill_rows()
    end)
  end
  local heading = add(self.page, { layout = "row", alpha = 0.6 })
  for _, text in ipairs({ "", self:words("keyboard"), self:words("pad") }) do
    add(heading, { type = "label", text = text, align = "center", fill_x = true })
  end
  self.body = add(self.page, { fill_y = true })
  self:fill_rows()
  local footer = add(self.page, { layout = "row" })
  self:add_button(footer, "reset", self.reset)
  self:add_button(footer, "back", self.back)
end

---@param action string
---@param bindings string[]? Nil brings back the game's own.
function Menu:bind(action, bindings)
  local all, key = self.choices.bindings, self.player or 0
  input.bind(action, bindings, self.player)
  all[key] = all[key] or {}
  all[key][action] = bindings
  self:note_change()
end

--- An action that had the control gets the one that it replaces, so that no control does two things.
---@param action string
---@param control string
function Menu:rebind(action, control)
  local own = input.bindings(action, self.player)
  local place = first_on(own, is_on_pad(control)) or math.min(#own + 1, BINDING_LIMIT)
  local replaced = own[place]
  if replaced == control then return end
  local had = index_of(own, control)
  own[place] = control
  if had then own[had] = replaced end
  self:bind(action, own)
  for _, other in ipairs(had and {} or self:listed_actions()) do
    local bindings = input.bindings(other, self.player)
    local index = other ~= action and index_of(bindings, control)
    if index then
      table.remove(bindings, index)
      if replaced and not index_of(bindings, replaced) then table.insert(bindings, index, replaced) end
      self:bind(other, bindings)
    end
  end
end

--- Not the panel itself, which would let the scene below show through.
---@param enabled boolean
function Menu:enable_page(enabled)
  for _, part in ipairs(self.page:children()) do
    part.widget.enabled = enabled
  end
end

---@param cell table
function Menu:begin_capture(cell)
  local prompt = self:add_panel(170, { modal = true, z = 1 }, "prompt")
  add(prompt, { type = "label", text = self:words(cell.pad and "press_button" or "press_key"), align = "center" })
  add(prompt, { type = "label", text = self:words(cell.action), align = "center", color = self.accent })
  self:enable_page(false)
  self.capture = { cell = cell, prompt = prompt, since = game.tick }
end

--- It gives up after a while, since on a pad every button could be the one that is meant.
function Menu:listen()
  local capture = self.capture --[[@as table]]
  if capture.since == game.tick then return end
  local control = input.any_pressed()
  if control and control ~= "key:Escape" and is_on_pad(control) == capture.cell.pad then
    self:rebind(capture.cell.action, control)
    self:show_bindings()
  elseif control ~= "key:Escape" and not ui.cancelled()
    and game.tick < capture.since + CAPTURE_SECONDS * game.tick_rate then
    return
  end
  capture.prompt:destroy()
  self:enable_page(true)
  self.capture = nil
end

function Menu:reset()
  for _, action in ipairs(self:listed_actions()) do
    self:bind(action, nil)
  end
  self:show_bindings()
end

function Menu:back()
  if self.cells then
    self:show_settings()
    world.find("controls").widget.focused = true
  elseif not self.closing then
    self.closing = true
    scene.pop()
  end
end

---@param root Entity
function Menu:start(root)
  self.root, self.accent = root, root.ui_theme.accent_color
  self.choices = settings.read()
  self.player = self.players > 1 and 1 or nil
  self:show_settings()
  root:on("worked", function(value, control) self.handlers[control](value) end)
end

function Menu:update()
  if self.capture then
    self:listen()
  elseif ui.cancelled() then
    self:back()
  end
  if self.switch.alive then self.switch.widget.checked = view.fullscreen() end -- F11 changes it too.
  if self.save_at and game.tick >= self.save_at then self:save() end
end

local Script = { _menu = {} } -- No component's name can start so.

function Script:start()
  setmetatable(self._menu, Menu):start(self)
end

function Script:update()
  self._menu:update()
end

function Script:on_unload()
  self._menu:save()
end

return Script
