-- The part that every protocol shares. It runs on Lua 5.2 and 5.4, so integers are Wireshark's
-- UInt64. A parameter `at` is the label of what is being read.

local protocol = Proto(protocol_name, protocol_name .. " (manja-wire)")
local malformed = ProtoExpert.new(protocol_name .. ".expert-malformed", "Malformed packet",
    expert.group.MALFORMED, expert.severity.ERROR)
local bad_sum = ProtoExpert.new(protocol_name .. ".expert-checksum", "Bad checksum",
    expert.group.CHECKSUM, expert.severity.ERROR)
-- Wireshark's fields in order; and by filter, the settings of each and the reader of each derived type.
local fields, leaves, readers = {}, {}, {}
-- The last number that each filter field held, for the fields that it governs.
local numbers = {}
local ZERO, ONE = UInt64.new(0), UInt64.new(1)

local PROBLEMS = {
    UnexpectedEnd = "the packet ends too soon, in %s", TrailingBytes = "bytes are left after %s",
    BadMagic = "the magic of %s is wrong", OutOfRange = "%s is out of range", NotFinite = "%s is not finite",
    ReservedBits = "reserved bits of %s are set", UnknownTag = "%s has an unknown tag", TooLong = "%s is too long",
    InvalidUtf8 = "%s is not UTF-8", Invalid = "%s has a repeated key", BadChecksum = "the checksum %s is wrong",
}

-- Each of the next functions defines one filter field.

local function define(kind, leaf, ...)
    leaf.field = ProtoField[kind](leaf.filter, leaf.label, ...)
    fields[#fields + 1], leaves[leaf.filter] = leaf.field, leaf
end

local function integer(leaf, names)
    if leaf.type_bits == 128 then return define("string", leaf) end
    define((leaf.use.signed_type and "int" or "uint") .. leaf.type_bits, leaf, leaf.known and base.HEX or base.DEC, names)
end

local function tag(leaf)
    local names
    leaf.type_bits = math.max(leaf.type_bits, 32)
    for hex, name in pairs(leaf.type_bits == 32 and not leaf.use.signed_type and leaf.variants or {}) do
        if hex ~= "other" then
            names = names or {}
            names[UInt64.fromhex(hex):lower()] = name
        end
    end
    integer(leaf, names)
end

local function boolean(leaf)
    leaf.is_boolean = true
    define("bool", leaf)
end

local function real(leaf) define(leaf.type_bits == 64 and "double" or "float", leaf) end
local function address(leaf) define(leaf.octets == 4 and "ipv4" or "ipv6", leaf) end
local function text(leaf) define("string", leaf) end

local function as_signed(value) return Int64.decode(value:encode()) end

local function number_of(filter, signed)
    return (signed and as_signed(numbers[filter]) or numbers[filter]):tonumber()
end

-- Below, at or above 0, as a governor is against a constant.
local function order(filter, signed, hex)
    local flip = signed and ONE:lshift(63) or ZERO
    local number, constant = numbers[filter]:bxor(flip), UInt64.fromhex(hex):bxor(flip)
    return number < constant and -1 or number == constant and 0 or 1
end

-- The high and low 64 bits of a hexadecimal number.
local function halves(hex)
    hex = ("0"):rep(32 - #hex) .. hex
    return UInt64.fromhex(hex:sub(1, 16)), UInt64.fromhex(hex:sub(17))
end

-- A float of 16 bits, of which `fraction` are its fraction.
local function short(bits, fraction)
    local unit, bias = 2 ^ fraction, 2 ^ (14 - fraction) - 1
    local exponent, digits = math.floor(bits % 32768 / unit), bits % unit
    local value = (exponent > 0 and unit + digits or digits) * 2 ^ (math.max(exponent, 1) - bias - fraction)
    if exponent > 2 * bias then value = digits == 0 and math.huge or 0 / 0 end
    return bits < 32768 and value or -value
end

-- The byte sequences of RFC 3629, section 4.
local UTF8 = {
    "^[\0-\127]+", "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^\237[\128-\159][\128-\191]",
    "^[\225-\236\238\239][\128-\191][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
    "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

-- It reads `data` from `bit` up to `limit`, into `tree`. While those are a flag word's or a default's
-- bytes, `pinned` is the range of the packet that stands for them. `start` is the last number's first bit.
local Reader = {}
Reader.__index = Reader

function Reader:check(condition, kind, at)
    if not condition then
        error({ problem = PROBLEMS[kind]:format(at), byte = math.floor(self.start / 8) }, 0)
    end
end

-- The bytes that hold the bits from `start` up to the cursor.
function Reader:range(start)
    local first = math.floor(start / 8)
    return self.pinned or self.tvb(first, math.ceil(self.bit / 8) - first)
end

function Reader:show(filter, start, ...)
    for _, value in ipairs({ ... }) do self.tree:add(leaves[filter].field, self:range(start), value) end
end

function Reader:none(at) self.tree:add(self:range(self.bit - 1), at .. ": none") end

-- A subtree over whatever `read` takes.
function Reader:group(at, read)
    local start, outer = self.bit, self.tree
    self.tree = outer:add(self:range(start), at)
    read(self)
    self.tree:set_len(self:range(start):len())
    self.tree = outer
end

function Reader:each(at, goes_on, read)
    self:group(at, function()
        local count, seen = 0, {}
        while goes_on(count) do
            read(seen, self.bit)
            count = count + 1
        end
        self.tree:append_text((" (%d)"):format(count))
    end)
end

-- Keys are compared by their bits, which go from `start` up to the cursor.
function Reader:distinct(at, seen, start)
    local last, pieces = self.bit, { ("%d"):format(self.bit - start) }
    self.bit = start
    while self.bit < last do pieces[#pieces + 1] = self:bits(at, math.min(last - self.bit, 32)) end
    local key = table.concat(pieces, " ")
    self:check(not seen[key], "Invalid", at)
    seen[key] = true
end

function Reader:switch(filter, variants)
    local read = variants[numbers[filter]:tohex()] or variants.other
    self:check(read, "UnknownTag", leaves[filter].label)
    read()
end

-- Up to 32 bits, as a Lua number.
function Reader:bits(at, width)
    self.start = self.pinned and self.start or self.bit
    self:check(self.bit + width <= self.limit, "UnexpectedEnd", at)
    local first, last = math.floor(self.bit / 8), math.ceil((self.bit + width) / 8)
    local value = 0
    for index = first + 1, last do value = value * 256 + self.data:byte(index) end
    self.bit = self.bit + width
    return math.floor(math.floor(value / 2 ^ (8 * last - self.bit)) % 2 ^ width)
end

function Reader:signed_bits(at, width)
    local value = self:bits(at, width)
    return value < 2 ^ (width - 1) and value or value - 2 ^ width
end

function Reader:word(at, width, use)
    local high = self:bits(at, math.max(width - 32, 0))
    local start = self.start
    local value = UInt64.new(self:bits(at, math.min(width, 32)), high)
    self.start = start
    return use.little_endian and value:bswap():rshift(64 - width) or value
end

function Reader:flag(at) return self:bits(at, 1) == 1 end
function Reader:length(at, width, use) return self:word(at, width, use):tonumber() end

function Reader:zeros(at, bits, lenient)
    for left = bits, 1, -32 do self:check(self:bits(at, math.min(left, 32)) == 0 or lenient, "ReservedBits", at) end
end

function Reader:magic(at, bytes)
    for index = 1, #bytes do self:check(self:bits(at, 8) == bytes:byte(index), "BadMagic", at) end
end

function Reader:varint(at, width)
    local value = ZERO
    for shift = 0, 63, 7 do
        local byte = self:bits(at, 8)
        local overflows = width - shift <= 7 and byte >= 2 ^ (width - shift)
        self:check(not overflows and (byte > 0 or shift == 0), "OutOfRange", at)
        value = value + UInt64.new(byte % 128):lshift(shift)
        if byte < 128 then return value end
    end
end

-- The low 64 bits of an integer. `least` is those of the start of its range.
function Reader:number(at, width, least, use)
    local value = use.varint and self:varint(at, width) or self:word(at, width, use)
    if use.offset then return value + least end
    if not use.signed_bits then return value end
    if use.varint then return value:rshift(1):bxor(ZERO - value:band(ONE)) end
    local sign = ONE:lshift(width - 1)
    return value:bxor(sign) - sign
end

function Reader:integer(filter)
    local leaf, start = leaves[filter], self.bit
    local at, use, value, high = leaf.label, leaf.use, nil, nil
    if leaf.width == 128 then
        high, value = self:word(at, 64, use), self:word(at, 64, use)
        if use.little_endian then high, value = value, high end
    else
        local least_high, least = halves(leaf.low)
        value = self:number(at, leaf.width, least, use)
        self:check(value - least <= UInt64.fromhex(leaf.span), "OutOfRange", at)
        high = value < least and least_high + ONE or least_high
    end
    if leaf.known then
        local known_high, known = halves(leaf.known)
        self:check(value:band(known) == value and high:band(known_high) == high or leaf.lenient, "ReservedBits", at)
        value, high = value:band(known), high:band(known_high)
    end
    self:check(not use.non_zero or value ~= ZERO or high ~= ZERO, "OutOfRange", at)
    self:check(not use.scalar or value:rshift(11) ~= UInt64.new(27), "OutOfRange", at)
    numbers[filter] = value
    local variant = leaf.variants and (leaf.variants[value:tohex()] or leaf.variants.other)
    if variant then self.tree:append_text(": " .. variant) end
    if leaf.is_boolean then return self:show(filter, start, value == ONE) end
    if leaf.type_bits == 128 then return self:show(filter, start, "0x" .. high:tohex() .. value:tohex()) end
    if use.signed_type then value = as_signed(value) end
    self:show(filter, start, leaf.type_bits == 64 and value or value:tonumber())
end

function Reader:float(at, fraction, low, high, use)
    local width = fraction == 52 and 64 or fraction == 23 and 32 or 16
    local word = self:word(at, width, use)
    local value = width == 16 and short(word:tonumber(), fraction)
        or Struct.unpack(width == 32 and ">f" or ">d", word:encode(false):sub(-math.floor(width / 8)))
    self:check(use.non_finite or value - value == 0, "NotFinite", at)
    self:check(not (value < low or value > high), "OutOfRange", at)
    return value
end

function Reader:steps(at, mul, div, width, low, high, use)
    local index = as_signed(self:number(at, width, ZERO, use)):tonumber() + (use.offset and low or 0)
    self:check(index >= low and index <= high, "OutOfRange", at)
    return index / mul * div
end

function Reader:quaternion(at, width)
    local limit, largest = 2 ^ (width - 1) - 1, self:bits(at, 2)
    local parts, whole, squares = {}, 2 * limit * limit, 0
    for part = 1, 3 do
        local index = self:signed_bits(at, width)
        squares = squares + index * index
        self:check(index >= -limit and squares <= whole, "OutOfRange", at)
        parts[part] = index / (limit * math.sqrt(2))
    end
    table.insert(parts, largest + 1, math.sqrt((whole - squares) / whole))
    return parts[1], parts[2], parts[3], parts[4]
end

function Reader:direction(at, width)
    local limit, a, b = 2 ^ (width - 1) - 1, self:signed_bits(at, width), self:signed_bits(at, width)
    self:check(math.min(a, b) >= -limit, "OutOfRange", at)
    local c = limit - math.abs(a) - math.abs(b)
    if c < 0 then a, b = a < 0 and math.abs(b) - limit or limit - math.abs(b), b < 0 and math.abs(a) - limit or limit - math.abs(a) end
    local length = math.sqrt(a * a + b * b + c * c)
    return a / length, b / length, c / length
end

-- An address, or a list or array of bytes.
function Reader:bytes(filter, count)
    local leaf, start = leaves[filter], self.bit
    if not leaf.octets then
        return self:each(leaf.label, function(read) return read < count end, function() self:integer(filter) end)
    end
    local ipv4, parts = count == 4, {}
    for part = 1, ipv4 and 4 or 8 do parts[part] = (ipv4 and "%d" or "%x"):format(self:bits(leaf.label, ipv4 and 8 or 16)) end
    self:show(filter, start, ipv4 and Address.ip(table.concat(parts, ".")) or Address.ipv6(table.concat(parts, ":")))
end

function Reader:text(at, count)
    local bytes, valid = {}, 0
    for index = 1, count do bytes[index] = string.char(self:bits(at, 8)) end
    local value = table.concat(bytes)
    while valid < #value do
        local last
        for _, pattern in ipairs(UTF8) do last = last or select(2, value:find(pattern, valid + 1)) end
        self:check(last, "InvalidUtf8", at)
        valid = last
    end
    -- Wireshark would end the text at a zero byte, so that shows as U+2400.
    return (value:gsub("[\0]", "\226\144\128"))
end

-- The count or length that a governor gives.
function Reader:amount(at, governor, times, plus)
    self:check(governor * times + plus >= 0, "OutOfRange", at)
    return governor * times + plus
end

-- `least` is the fewest bits of an element.
function Reader:count(at, count, max, least)
    self:check(count <= max, "TooLong", at)
    self:check(count * least <= self.limit - self.bit, "UnexpectedEnd", at)
    return count
end

-- It is -1 if only reading tells. `fixed` is 0, or the bits of every element.
function Reader:count_to_end(at, max, fixed)
    local left = self.limit - self.bit
    return fixed > 0 and left % fixed < 8 and self:count(at, math.floor(left / fixed), max, fixed) or -1
end

function Reader:more(at, read, count, max)
    local more = count < 0 and self.limit - self.bit >= 8 or read < count
    self:check(not more or read < max, "TooLong", at)
    return more
end

-- The bytes before the next zero, which are not yet taken.
function Reader:count_to_zero(at, max, padded)
    local start, count = self.bit, 0
    while count < max + (padded and 0 or 1) and self:bits(at, 8) ~= 0 do count = count + 1 end
    self.bit = start
    return self:count(at, count, max, 8)
end

-- Where `leave` goes on, so many bits ahead.
function Reader:after(bits)
    return { data = self.data, bit = self.bit + bits, limit = self.limit, pinned = self.pinned }
end

-- Ends the input after some bits.
function Reader:enter(at, bits)
    self:check(bits <= self.limit - self.bit, "UnexpectedEnd", at)
    local after = self:after(bits)
    self.limit = after.bit
    return after
end

-- Takes a flag word, and reads on in its 64 bits.
function Reader:enter_word(at, width, use, known, lenient)
    local start, word = self.bit, self:word(at, width, use)
    self:check(lenient or word:band(UInt64.fromhex(known)) == word, "ReservedBits", at)
    local after = self:after(0)
    self.data, self.limit, self.pinned = word:encode(false), 64, self:range(start)
    return after
end

-- The byte that starts at a bit, wherever the cursor is. Past the end, it has zeros.
function Reader:byte_at(bit)
    local first, second = self.data:byte(math.floor(bit / 8) + 1, math.floor(bit / 8) + 2)
    return math.floor(((first or 0) * 256 + (second or 0)) / 2 ^ (8 - bit % 8)) % 256
end

-- Takes a number of an `lsb_first` struct whose fields begin at `start`, and reads on in its bits.
function Reader:enter_low(at, start, width, use)
    self:check(width <= self.limit - self.bit, "UnexpectedEnd", at)
    local first, skipped, word = self.bit, (self.bit - start) % 8, ""
    for bit = first - skipped, first - skipped + width - 1, 8 do
        local byte = string.char(math.floor((self:byte_at(bit) + 256 * self:byte_at(bit + 8)) / 2 ^ skipped) % 256)
        word = use.little_endian and word .. byte or byte .. word
    end
    self.start, self.bit = self.pinned and self.start or first, first + width
    local after = self:after(0)
    self.data, self.bit, self.limit, self.pinned = word, 8 * #word - width, 8 * #word, self:range(first)
    return after
end

local function mirror(bits, width)
    local mirrored = ZERO
    for bit = 0, width - 1 do mirrored = mirrored:lshift(1):bor(bits:rshift(bit):band(ONE)) end
    return mirrored
end

-- A table that works out each entry when it is first wanted.
local function lazy(entry)
    return setmetatable({}, { __index = function(known, key)
        known[key] = entry(key)
        return known[key]
    end })
end

local mirrored_bytes = lazy(function(byte) return mirror(UInt64.new(byte), 8):tonumber() end)

-- For each polynomial, and each byte at the top of a CRC's 64 bits, what that leaves.
local crc_tables = lazy(function(poly)
    return lazy(function(byte)
        local crc = UInt64.new(byte):lshift(56)
        for _ = 1, 8 do crc = crc:rshift(63) == ONE and crc:lshift(1):bxor(UInt64.fromhex(poly)) or crc:lshift(1) end
        return crc
    end)
end)

-- The sum of the salt and the bytes from bit `from` to `to`, in which the bits at `hole` count as zeros.
-- A width of 0 is the Internet checksum, of little-endian words if `refout`. `poly` and `init` are shifted to the top of 64 bits.
function Reader:sum(from, to, hole, hole_width, salt, width, poly, init, refin, refout, xorout)
    local crc, total = UInt64.fromhex(init), 0
    for index = 1, #salt + math.floor((to - from) / 8) do
        local at = from + 8 * (index - 1 - #salt)
        local byte = salt:byte(index) or self:byte_at(at)
        for bit = math.max(at, hole), at >= from and math.min(at + 8, hole + hole_width) - 1 or -1 do
            local weight = math.floor(2 ^ (7 - bit + at))
            byte = byte - math.floor(byte / weight) % 2 * weight
        end
        total = total + (index % 2 == (refout and 0 or 1) and 256 * byte or byte)
        if width > 0 then
            crc = crc:lshift(8):bxor(crc_tables[poly][crc:rshift(56):bxor(UInt64.new(refin and mirrored_bytes[byte] or byte)):tonumber()])
        end
    end
    if width == 0 then return UInt64.new(total == 0 and 65535 or 65534 - (total - 1) % 65535) end
    return (refout and mirror(crc, 64) or crc:rshift(64 - width)):bxor(UInt64.fromhex(xorout))
end

-- It reads on after a wrong sum, since the rest may show what went wrong.
function Reader:checksum(at, sum, bit, width, use)
    local last = self.bit
    self.bit = bit
    if self:word(at, width, use) ~= sum then
        local right = sum:tohex():sub(-math.ceil(width / 4))
        self.tree:add_proto_expert_info(bad_sum, ("Bad checksum: %s should be 0x%s"):format(at, right))
        self.fault = self.fault or { problem = PROBLEMS.BadChecksum:format(at), byte = math.floor(self.start / 8) }
    end
    self.bit = last
end

function Reader:leave(after)
    local start, skips = self.bit, not self.pinned and self.bit < after.bit
    self.data, self.bit, self.limit, self.pinned = after.data, after.bit, after.limit, after.pinned
    if skips then self.tree:add(self:range(start), ("Skipped: %d bits from a later version"):format(self.bit - start)) end
end

-- Where an extensible type's fields have ended, the next is read from its packed default.
function Reader:or_default(packed, bits)
    if self.bit < self.limit then return end
    local here = self:range(self.bit)
    self.tree:add(here, "Not sent, so its default:")
    self.data, self.bit, self.limit, self.pinned = packed, 0, bits, here
end

local function register(at, root)
    protocol.fields, protocol.experts = fields, { malformed, bad_sum }

    function protocol.dissector(tvb, packet, tree)
        packet.cols.protocol = protocol_name
        local subtree = tree:add(protocol, tvb())
        local r = setmetatable({ tvb = tvb, tree = subtree, data = tvb:raw(), bit = 0, start = 0, limit = 8 * tvb:len() }, Reader)
        local sound, fault = pcall(function()
            r:group(at, root)
            r:zeros(at, -r.bit % 8, false)
            r.start = r.bit
            r:check(r.bit == r.limit, "TrailingBytes", at)
        end)
        if not sound and type(fault) ~= "table" then error(fault, 0) end
        if tvb:len() < tvb:reported_len() then
            subtree:append_text(" [Packet size limited during capture]")
            return
        end
        fault = r.fault or fault
        if not fault then return end
        subtree:add_proto_expert_info(malformed, ("Malformed packet: %s (byte %d)"):format(fault.problem, fault.byte))
        packet.cols.info:append(" [Malformed Packet]")
    end

    DissectorTable.get("udp.port"):add(port, protocol)
end
