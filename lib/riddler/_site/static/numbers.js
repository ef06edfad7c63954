// Read a number as people type it, and compare it exactly with an exercise's result.

const typedNumbers = (() => {
  const WORDS = ("zero one two three four five six seven eight nine ten eleven twelve thirteen "
    + "fourteen fifteen sixteen seventeen eighteen nineteen").split(" ");
  const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
  const PARTS = { half: 2, halve: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10, twelfth: 12, sixteenth: 16 };
  const SCALES = { thousand: 3, million: 6, billion: 9, bn: 9, trillion: 12 };
  const NOUNS = "show|race|match|horse|toss|point|spin|player|clue|game|win|state|position|way|field|order|lane|seat|place|heat|call|wager";

  // A ratio is [top, bottom], in BigInts, and its bottom is positive.
  const times = ([a, b], [c, d]) => [a * c, b * d];
  const plus = ([a, b], [c, d]) => [a * d + c * b, b * d];
  const gap = (x, [c, d]) => plus(x, [-c, d]).map((part) => (part < 0n ? -part : part));
  const less = ([a, b], [c, d]) => a * d < c * b;
  const equal = (x, y) => gap(x, y)[0] === 0n;
  const power = (n) => (n < 0 ? [1n, 10n ** BigInt(-n)] : [10n ** BigInt(n), 1n]);
  const HALF = [1n, 2n];

  // Each step only respells. Whatever is left over must fit ANSWER, or it is not read.
  const tidy = (text) => text
    .replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[⁰¹²³⁴-⁹₀-₉]/g, "^$&").normalize("NFKC").toLowerCase()
    .replace(/\p{Cf}/gu, "").replace(/[−‐-―]/g, "-").replace(/[⁄∕÷]/g, "/").replace(/\s+/g, " ").trim()
    .replace(/^fraction\((-?\d+), ?(\d+)\)(?: ≈ [-+\d.e]+)?$/, "$1/$2").replace(/^np\.\w+\((.*)\)$/, "$1")
    .replace(/^[=≈] ?/, "").replace(/(?<!\.)\.$/, "")
    .replace(new RegExp(`\\b(${WORDS.join("|")})\\b`, "g"), (word) => WORDS.indexOf(word))
    .replace(new RegExp(`\\b(${TENS.join("|")})\\b(?:[- ]([1-9])\\b)?`, "g"), (_, tens, ones = 0) => `${TENS.indexOf(tens) + 2}${ones}`)
    .replace(/^half$/, "a half").replace(/\ba (?=[a-z])/, "1 ").replace(/ and (?=\d+[- ][a-z])/, " ")
    .replace(new RegExp(`(?<=\\d)[- ](${Object.keys(PARTS).join("|")})s?$`), (_, part) => `/${PARTS[part]}`)
    .replace(/(\d) (?:in|out of) (?=\d)/, "$1/")
    .replace(/ ?per ?cent$/, "%").replace(/ ?(c|cents?)$/, "¢").replace(/ dollars?$/, "$");

  const ANSWER = new RegExp(
    `^([-+]?) ?(\\$?) ?(-?)([\\d.,][-+e\\d.,'’_/ ]*?)(\\.\\.\\.)?(?: ?(${Object.keys(SCALES).join("|")}))?`
    + ` ?(?:([$¢%])| (?:${NOUNS})(?:e?s)?)?$`);

  // Digits with their separators. `step` is the worth of the last place written.
  function digits(text, [point, groups]) {
    const found = text.match(new RegExp(
      `^([1-9]\\d{0,2}(?:[${groups} '’_]\\d{3})+|\\d*)(?:[${point}](\\d*))?(?:e([-+]?\\d\\d?))?$`));
    if (!found || !(found[1] || found[2])) return null;
    const [, whole, places = "", exponent = "0"] = found;
    const figures = BigInt(whole.replace(/\D/g, "") + places);
    const step = power(Number(exponent) - places.length);
    return { value: times([figures, 1n], step), step, figures: String(figures).length };
  }

  function magnitude(text, marks) {
    const fraction = text.match(/^(?:(\d+) (?!0))?([\d,.]+) ?\/ ?([\d,.]+)$/);
    if (!fraction) return digits(text, marks);
    const [top, bottom] = fraction.slice(2).map((part) => digits(part, marks)?.value);
    if (!top || !bottom?.[0]) return null;
    return { value: plus([BigInt(fraction[1] ?? 0), 1n], times(top, [bottom[1], bottom[0]])) };
  }

  // `marks` are the decimal point and the mark between thousands. A percentage is read
  // as a share of 1, and cents as a share of a dollar.
  function read(typed, marks) {
    const [, sign, before, lateSign, body, goesOn, large, after] = tidy(typed).match(ANSWER) ?? [];
    const number = body && magnitude(body, marks);
    if (!number || (sign && lateSign) || (before && after)) return null;
    if (goesOn && !(number.step && less(number.step, [1n, 1n]))) return null;
    const unit = after ?? before;
    const scale = power((SCALES[large] ?? 0) - (unit === "%" || unit === "¢" ? 2 : 0));
    const value = times(times(number.value, scale), [sign + lateSign === "-" ? -1n : 1n, 1n]);
    return { ...number, value, unit, large, goesOn, step: number.step && times(number.step, scale) };
  }

  function compare(yours, result, rounded) {
    const miss = gap(yours.value, result.value);
    const size = (ratio) => gap(ratio, [0n, 1n]);
    if (miss[0] === 0n) return "right";
    // A float's last digit or two are noise.
    if (yours.figures > 14 && less(miss, times(size(result.value), power(-14)))) return "right";
    if (yours.goesOn && yours.figures > 2 && less(size(yours.value), size(result.value)) && less(miss, yours.step)) return "rounded";
    if (rounded && result.step) {
      const near = times(result.step, HALF);
      if (!yours.step || less(yours.step, result.step)) {
        // A longer decimal that ends in the very half may itself have been rounded up.
        if (!less(near, miss)) return "right";
      } else if (less(result.step, yours.step)) {
        if (yours.figures > 1 && less(miss, plus(near, times(yours.step, HALF)))) return "rough";
      } else if (yours.figures > 2 && equal(miss, result.step)) {
        return "close";
      }
    }
    const whole = result.value[0] % result.value[1] === 0n;
    if (whole || !yours.step || !less(yours.step, [1n, 1n]) || !less(miss, yours.step)) return "wrong";
    const wellRounded = !less(times(yours.step, HALF), miss);
    if (yours.figures > 2 && !(rounded && result.step)) return wellRounded ? "rounded" : "close";
    const cutShort = yours.figures > 1 && less(yours.value, result.value);
    return yours.value[0] && (wellRounded || cutShort) ? "rough" : "wrong";
  }

  // One of the keys of VERDICTS in exercises.js. `rounded` says that the question asked
  // for the result to so many places, so that more digits than it has may be right.
  // `counts` is "billion" where it asked how many billion.
  function judge(typed, stated, rounded, counts) {
    if (!typed.trim()) return "empty";
    if (/\d ?(:|to) ?\d/.test(typed)) return "odds";
    const result = read(stated, ".,");
    const [english, continental] = [read(typed, ".,"), read(typed, ",.")];
    // No percentage here runs into thousands, so its comma is a decimal one.
    const yours = continental?.unit === "%" && typed.includes(",") ? continental : english ?? continental;
    if (!yours) return "unreadable";
    const scaled = (by) => ({ ...yours, value: times(yours.value, by), step: yours.step && times(yours.step, by) });
    const verdictOn = (number) => compare(number, result, rounded);
    const good = (number) => ["right", "rounded"].includes(verdictOn(number));

    const kinds = new Set([yours.unit, result.unit].filter(Boolean).map((unit) => unit === "%"));
    if (kinds.size > 1 || (!result.unit && /[$¢]/.test(yours.unit))) return good(yours) ? "units" : "wrong";
    // Asked how many billion, 1.1 billion and 1,100,000,000 are both 1.1.
    const inFull = counts && verdictOn(scaled(power(-SCALES[counts])));
    if (inFull && (yours.large || inFull !== "wrong")) return inFull;
    if (verdictOn(yours) !== "wrong") return verdictOn(yours);
    // Nobody need type the sign that the result has: 70 will do for 70¢.
    if (!yours.unit && /[%¢]/.test(result.unit) && verdictOn(scaled([1n, 100n])) !== "wrong") {
      return verdictOn(scaled([1n, 100n]));
    }
    if (english && continental && good(continental)) return "ambiguous";
    if (good(scaled([-1n, 1n]))) return "sign";
    if (good(scaled([1n, 100n])) || (yours.unit && good(scaled([100n, 1n])))) return "units";
    return "wrong";
  }

  return { judge, isNumber: (text) => read(text, ".,") !== null };
})();
