local Field = component "Field" { vars = { text = "", repeats = 0, confirmed = "" } }

function Field:update()
  input.start_text(40, 20, 1, 10)
  self.text = self.text .. input.text()
  local edit = input.edit()
  if edit == "backspace" then
    self.text = self.text:sub(1, (utf8.offset(self.text, -1) or 1) - 1)
  elseif edit then
    self.text = ("%s<%s>"):format(self.text, edit)
  end
  if input.repeated("down") then self.repeats = self.repeats + 1 end
  if input.control() == "key:Return" then self.confirmed = self.text end
end
