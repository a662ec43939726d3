-- As much of Wireshark's Lua interface as a dissector uses, for a plain Lua 5.4.
--
--     lua5.4 stand_in.lua DISSECTOR FIELD... < packets, one a line in hexadecimal
--
-- It prints as `tshark -T fields` does. Where Wireshark takes an integer, a number with a fraction
-- is an error, and 64-bit integers turn into floats, as they do there.
assert(_VERSION == "Lua 5.4")

local function whole(number, low, high)
    local value = assert(math.type(number) and math.tointeger(number), "not an integer")
    assert(low <= value and value <= high, "out of range")
    return value
end

local Unsigned, Signed = {}, {}
Unsigned.__index, Signed.__index = Unsigned, Signed
local function unsigned(bits) return setmetatable({ bits = bits }, Unsigned) end
local function layout(little_endian) return little_endian == nil and "=i8" or little_endian and "<i8" or ">i8" end

function Unsigned.__add(a, b) return unsigned(a.bits + b.bits) end
function Unsigned.__sub(a, b) return unsigned(a.bits - b.bits) end
function Unsigned.__eq(a, b) return a.bits == b.bits end
function Unsigned.__lt(a, b) return math.ult(a.bits, b.bits) end
function Unsigned.__le(a, b) return not math.ult(b.bits, a.bits) end
function Unsigned:band(other) return unsigned(self.bits & other.bits) end
function Unsigned:bor(other) return unsigned(self.bits | other.bits) end
function Unsigned:bxor(other) return unsigned(self.bits ~ other.bits) end
function Unsigned:lshift(count) return unsigned(self.bits << whole(count, 0, 63)) end
function Unsigned:rshift(count) return unsigned(self.bits >> whole(count, 0, 63)) end
function Unsigned:encode(little_endian) return layout(little_endian):pack(self.bits) end
function Unsigned:bswap() return unsigned((("<i8"):unpack(self:encode(false)))) end
function Unsigned:lower() return self.bits & 0xFFFFFFFF end
function Unsigned:tohex() return ("%016x"):format(self.bits) end
function Unsigned:tonumber() return (self.bits >> 32) * 2.0 ^ 32 + self:lower() end
function Signed:tonumber() return self.bits + 0.0 end

UInt64 = {
    new = function(low, high) return unsigned(whole(high or 0, 0, 0xFFFFFFFF) << 32 | whole(low, 0, 0xFFFFFFFF)) end,
    fromhex = function(digits) return unsigned(assert(#digits <= 16 and tonumber(digits, 16))) end,
}
Int64 = { decode = function(bytes) return setmetatable({ bits = layout():unpack(bytes) }, Signed) end }
Struct = { unpack = string.unpack }
Address = { ip = tostring, ipv6 = tostring }
base = { DEC = 1, HEX = 2 }
expert = { group = { MALFORMED = 1, CHECKSUM = 2 }, severity = { ERROR = 1 } }
ProtoExpert = { new = function(filter, _, group) return { filter = filter, group = group } end }
function Proto() return {} end

-- How each kind of field shows a value.
local shows = { string = tostring, ipv4 = tostring, ipv6 = tostring }
function shows.bool(value) return assert(({ [true] = "1", [false] = "0" })[value]) end
function shows.float(value) return ("%g"):format((("f"):unpack(("f"):pack(value)))) end
function shows.double(value) return ("%.15g"):format(value) end
function shows.int64(value) return tostring(assert(getmetatable(value) == Signed and value.bits)) end
function shows.uint64(value)
    assert(getmetatable(value) == Unsigned)
    local tens = (value.bits >> 1) // 5
    return (tens > 0 and tens or "") .. value.bits - 10 * tens
end
for _, bits in ipairs({ 8, 16, 32 }) do
    local half = 1 << bits - 1
    shows["int" .. bits] = function(value) return tostring(whole(value, -half, half - 1)) end
    shows["uint" .. bits] = function(value) return tostring(whole(value, 0, 2 * half - 1)) end
end
ProtoField = {}
for kind, show in pairs(shows) do
    ProtoField[kind] = function(filter) return { filter = filter, show = show } end
end

local function tvb(bytes)
    local function len() return #bytes end
    return setmetatable({ raw = function() return bytes end, len = len, reported_len = len }, {
        __call = function(_, first, count)
            first = whole(first or 0, 0, #bytes)
            count = whole(count or #bytes, 0, #bytes - first)
            return { len = function() return count end }
        end,
    })
end

-- One object stands for every item of the tree.
local tree, values = {}, nil
function tree:add(field, _, value)
    if field.filter then table.insert(values[field.filter] or {}, field.show(value)) end
    return self
end
function tree:add_proto_expert_info(info, text)
    table.insert(values[info.filter] or {}, "1")
    if info.group == expert.group.MALFORMED then values["_ws.malformed"] = { text } end
end
function tree:set_len(len) whole(len, 0, math.maxinteger) end
function tree:append_text(text) assert(type(text) == "string") end

local protocol
DissectorTable = { get = function() return { add = function(_, _, added) protocol = added end } end }
dofile(arg[1])

for line in io.lines() do
    values = {}
    for at = 2, #arg do values[arg[at]] = {} end
    local bytes = line:gsub("..", function(digits) return string.char(tonumber(digits, 16)) end)
    protocol.dissector(tvb(bytes), { cols = { info = { append = tree.append_text } } }, tree)
    local row = {}
    for at = 2, #arg do row[at - 1] = table.concat(values[arg[at]], ",") end
    print(table.concat(row, "\t"))
end
