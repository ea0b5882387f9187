---@meta

---Data files. A path starts inside `assets/`, and a mod's file takes the place of the game's. A
---script that reads or lists one as it loads is reloaded when the file changes, comes or goes.
---@class assets
assets = {}

---A file's text, without a byte order mark and with `\n` at the end of each line. It is an error if
---the file is missing, or is not UTF-8.
---@param path string Such as `"dialogue/smith.txt"`.
---@param options? { binary?: boolean } `binary` gives the bytes of any file as they are.
---@return string
function assets.read(path, options) end

---A JSON file as new Lua values. `null` is `nil`. A mistake is an error that gives its line.
---@param path string Such as `"items.json"`.
---@return any
function assets.json(path) end

---The paths of the files in a folder and in those below it, with `2.txt` before `10.txt`. Each can
---be given to `read` or `json`. It is empty if there is no such folder.
---@param folder? string Left out: all of `assets/`.
---@return string[]
function assets.list(folder) end
