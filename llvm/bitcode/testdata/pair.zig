const Pair = struct { x: i32, y: u128 };
export fn sum(n: i32) i32 {
    var p: Pair = .{ .x = n, .y = 1 << 100 };
    while (p.y > 1) : (p.y >>= 50) p.x +%= 1;
    return p.x;
}
