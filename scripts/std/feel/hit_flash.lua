---@class HitFlash: Component
---@field alpha? number The picture's own, while it blinks.
local HitFlash = component "HitFlash" {
  doc = "Flashes its picture white at `hurt`, `cracked`, `ignited` and `died`, and blinks it from "
    .. "`invulnerable` to `vulnerable`.",
  requires = { "Render" },
  props = {
    time = prop.number { default = 0.15, min = 0, doc = "Seconds that the flash takes to fade." },
    blink = prop.number { default = 0.08, min = 0, doc = "Seconds of each blink; 0 is none." },
  },
}

local FAINT = 0.3

function HitFlash:on_hurt()
  local render = self.actor:get("Render")
  render.flash = 1
  tween.to(render, self.time, { flash = 0 }, { ease = "in" })
end

HitFlash.on_cracked = HitFlash.on_hurt
HitFlash.on_ignited = HitFlash.on_hurt
HitFlash.on_died = HitFlash.on_hurt

function HitFlash:on_invulnerable()
  if self.blink == 0 then return end
  self.alpha = self.alpha or self.actor:get("Render").alpha
  self:every("blink", "wink")
end

function HitFlash:wink()
  local render = self.actor:get("Render")
  local alpha = self.alpha or 1
  render.alpha = render.alpha == alpha and alpha * FAINT or alpha
end

function HitFlash:on_vulnerable()
  if not self.alpha then return end
  self:cancel("wink")
  self.actor:get("Render").alpha = self.alpha
  self.alpha = nil
end

HitFlash.on_destroy = HitFlash.on_vulnerable
