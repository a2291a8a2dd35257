// route.ll is this file after
//   clang -O1 -g -Xclang -disable-llvm-passes -fno-discard-value-names -fdebug-compilation-dir=. -S -emit-llvm route.c
struct point { float x, y; };
struct leg { struct point from, to; int stops; volatile int cancelled; };
void describe(char *text, float length);

float length(struct point a, struct point b, int stops) {
  struct leg leg = {a, b, stops, 0};
  char label[32];
  float dx = leg.to.x - leg.from.x, dy = leg.to.y - leg.from.y;
  describe(label, dx * dx + dy * dy);
  return leg.cancelled ? 0 : dx * dx + dy * dy + leg.stops;
}
