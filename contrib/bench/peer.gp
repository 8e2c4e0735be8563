\\ The peer in PARI/GP. A fraction is [numerator, denominator] in lowest terms.

\\ num / w^e, cancelled by the primes of w alone.
cancel(num, w, e) = {
  my(f = factor(w), den = 1, twos = 0, shared, left);
  for (i = 1, #f~,
    shared = valuation(num, f[i, 1]); num \= f[i, 1]^shared; left = e * f[i, 2] - shared;
    if (f[i, 1] == 2, twos = left, den *= f[i, 1]^left));
  [num, den << twos];
}

\\ Everything times w^k.
window(n, k, w) = {
  my(visits = vector(w), win = w^k, total = 0, visit, i);
  visits[1] = win;
  for (t = 1, n,
    visit = win \ w; i = t % w + 1; win -= visits[i];
    if (t < k, win += visit, total += visit);
    visits[i] = visit);
  cancel(total, w, k);
}

\\ x^(k+w-1) modulo x^w - (x^(w-1) + ... + 1) / w, reduced with a sliding window.
powering(n, k, w) = {
  my(target = k + w - 1, bit = 0, e = 0, p, v, win, extra);
  while (target >> bit >= w, bit++);
  p = 'x^(target >> bit);
  forstep (b = bit - 1, 0, -1,
    p = sqr(p); if (bittest(target, b), p *= 'x);
    extra = max(poldegree(p) + 1 - w, 0); e = 2 * e + extra;
    v = Vec(p * w^extra); win = 0;
    for (i = 1, #v,
      v[i] += win;
      if (i <= extra, v[i] \= w; win += v[i]);
      if (i > w, win -= v[i - w]));
    p = Pol(v[extra + 1 .. #v]));
  cancel(sum(i = target - n, w - 1, polcoef(p, i)), w, e);
}

\\ The same by PARI's own powering, with y = w x to make the divisor monic over the integers.
library(n, k, w) = {
  my(target = k + w - 1, p);
  p = lift(Mod('y, 'y^w - Pol(powers(w, w - 1), 'y))^target);
  cancel(sum(i = target - n, w - 1, polcoef(p, i) * w^i) / w^(w - 1), w, k);
}

\\ HIT k modulo n.
residue(n, k, w) = {
  my(q = Mod(1, n) * ('x^w - Pol(vector(w, i, 1)) / w));
  [lift(polcoef(lift(Mod(Mod(1, n) * 'x, q)^(k + w - 1)), w - 1)), 1];
}

\\ The mean number of draws on a board with an exact finish. Square s leads to leads[s + 1].
board(leads, k, w) = {
  my(rests = select(s -> leads[s + 1] == s, [0 .. k - 1]), row = vector(k), system, to, mean);
  for (i = 1, #rests, row[rests[i] + 1] = i);
  system = w * matid(#rests);
  for (i = 1, #rests, for (face = 1, w,
    to = if (rests[i] + face > k, rests[i], leads[rests[i] + face + 1]);
    if (to < k, system[i, row[to + 1]]--)));
  mean = matsolve(system, vectorv(#rests, i, w))[1];
  [numerator(mean), denominator(mean)];
}

\\ As new21 writes it.
written(result) = if (result[2] == 1, Str(result[1]), Str(result[1], "/", result[2]));

\\ Prints the least seconds to solve and write, and then the answer.
measure(method, n, k, w) = {
  my(best = oo, calls = 1, trials = 0, began = getwalltime(), start, spent, answer);
  until (getwalltime() - began > if (trials < 3, 2000, 400),
    start = getwalltime();
    for (i = 1, calls, answer = written(method(n, k, w)));
    spent = getwalltime() - start;
    if (spent < 50, calls *= 2, trials++; best = min(best, spent / calls)));
  printf("%.9f ", if (best == oo, spent * 2 / calls, best) / 1000.);
  print(answer);
}
