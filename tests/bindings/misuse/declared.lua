-- The functions and fields that the stubs declare, and every word that could be the name of an option.
local declared = { functions = {}, fields = {}, words = {} }

local stubs = data.text("api.txt")
local class, parameters = nil, {}
for line in stubs:gmatch("[^\n]+") do
  class = line:match("^%-%-%-@class (%S+)") or class
  local field = line:match("^%-%-%-@field public (%S+)") or line:match("^%-%-%-@field ([%w_]+) ")
  local name, kind = line:match("^%-%-%-@param ([%w_.]+)%?? (%S+)")
  local owner, mark, member = line:match("^function ([%w_]+)([.:])([%w_]+)%(")
  if field then
    table.insert(declared.fields, { owner = class:match("[^.]+$"):lower(), name = field })
  elseif name then
    table.insert(parameters, { name = name, kind = kind })
  elseif line:find("^function") then
    table.insert(declared.functions, {
      owner = (owner or "_G"):gsub("_component$", ""):lower(), name = member or line:match("^function ([%w_]+)"),
      is_method = mark == ":", parameters = parameters,
    })
    parameters = {}
  end
end

-- The stubs leave it to the language server.
table.insert(declared.functions, {
  owner = "_g", name = "require", parameters = { { name = "name", kind = "string" } },
})

local seen = {}
for word in stubs:gmatch("[%l_]+") do
  if not seen[word] then
    seen[word] = true
    table.insert(declared.words, word)
  end
end

return declared
