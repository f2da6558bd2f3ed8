-- Leans on all that stock Lua does differently from run to run, and lets each result feed the next. It uses no physics,
-- so that its stored replay outlasts changes to that.
---@class Churn: Entity
local Churn = {}

local sum = 0

---@param number number
local function stir(number)
  sum = (sum * 1.01 + number) % 1000
end

function Churn:start()
  self.things, self.words = {}, {}
  self:every(0.1, self.grow)
  self:coroutine(function()
    local rounds = 0
    local function count() rounds = rounds + 1 end
    while true do
      pcall(function()
        wait(math.random() / 4)
        count()
      end)
      stir(rounds)
    end
  end)
end

function Churn:grow()
  local mote = world.spawn({ transform = { x = sum }, health = { hp = math.random(3) } })
  mote:tween(mote.transform, { y = sum }, 1, { ease = "out_elastic", on_complete = mote.destroy })
  for _, key in ipairs({ mote, {}, function() return mote end, coroutine.create(print), sum, -game.tick }) do
    self.things[key] = math.random(5)
    self.words[tostring(key)] = #tostring(key)
  end
  save.write("sum", { sum = sum })
end

function Churn:update()
  local list = {}
  for key, weight in pairs(self.things) do
    list[#list + 1] = { weight = weight, place = #list }
    self.things[key] = math.random(40) > 1 and weight or nil
  end
  table.sort(list, function(a, b) return a.weight < b.weight end)
  for index, item in ipairs(list) do stir(index * item.place) end
  for word, length in next, self.words do
    stir(word:byte(-1) + length)
    self.words[word] = math.random(20) > 1 and length or nil
  end
  local x = sum + input.axis("left", "right") + os.clock() + os.time() % 7 + (save.read("sum") or { sum = 0 }).sum
  stir(math.sin(x) + math.cos(x * 1e7) + math.tan(x) + math.atan(x, 3) + math.asin(x % 1) + math.acos(x % 1))
  stir(math.exp(x % 9) + math.log(x + 2) + math.log(x + 2, 3) + (x + 2) ^ 1.37)
  self.transform.x, game.state.sum = sum, sum
  if input.pressed("jump") then scene.push({ entities = { { scripts = { "scripts/popper.lua" } } } }) end
end

return Churn
