// A tag is a value that says which point, location and component it was written to.
#define TAGS(location) (vec4(0, 1, 2, 3) + float(1000 * POINT + 10 * (location)))
// A double whose halves are two tags.
#define WIDE(pair) packDouble2x32(floatBitsToUint(pair))
