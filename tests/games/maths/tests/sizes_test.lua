-- C's own sizes differ by system, and must not show.
test("string.pack's native sizes are the same everywhere", function(t)
  t:equal(string.packsize("ilLT"), 28)
  t:equal(string.pack("<s s1", "a", "b"), "\1\0\0\0\0\0\0\0a\1b")
  t:equal(string.unpack("l", string.pack("l", -1 << 40)), -1 << 40)
end)

test("a count past 32 bits is not cut short", function(t)
  t:equal((pcall(string.rep, "x", (1 << 32) + 1)), false)
end)
