function [crc, level] = checksum(bytes, gain)
% A cyclic redundancy check of 16 bits, and the saturated mean of the bytes.
crc = uint16(65535);
level = int16(0);
for i = 1:numel(bytes)
    crc = bitxor(crc, bitshift(uint16(bytes(i)), 8));
    for bit = 1:8
        if bitand(crc, 32768)
            crc = bitxor(bitshift(crc, 1), 4129);
        else
            crc = bitshift(crc, 1);
        end
    end
    level = level + int16(bytes(i)) * gain / numel(bytes);
end
end
