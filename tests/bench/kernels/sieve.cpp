// Stresses big arrays, filled forwards, backwards and with holes: sieves and a knapsack.
#include "port.h"

static int limit;
static std::vector<char> is_prime;
static std::vector<int> primes, factor, phi;

static void find_primes() {
  is_prime.assign(limit + 1, true);
  primes.clear();
  for (int i = 2; i <= limit; i++) {
    if (!is_prime[i]) continue;
    primes.push_back(i);
    for (int j = i * i; j <= limit; j += i)
      is_prime[j] = false;
  }
}

static void find_factors() {  // zero for a prime
  factor.assign(limit + 1, 0);
  for (int p : primes) {
    if (p * p > limit) break;
    for (int j = p * p; j <= limit; j += p)
      if (!factor[j]) factor[j] = p;
  }
}

static void find_totients() {
  phi.assign(limit + 1, 1);
  for (int i = 2; i <= limit; i++) {
    int p = factor[i] ? factor[i] : i, rest = i / p;
    phi[i] = phi[rest] * (rest % p == 0 ? p : p - 1);
  }
}

static int goldbach(int n) {
  int ways = 0;
  for (int p : primes) {
    if (p > n / 2) break;
    if (is_prime[n - p]) ways++;
  }
  return ways;
}

static int knapsack(int room) {
  std::vector<int> best(room + 1);
  for (int item = 0; item < 12; item++) {
    int weight = primes[rand(120)], worth = 1 + rand(200);
    for (int i = room; i >= weight; i--)
      best[i] = std::max(best[i], best[i - weight] + worth);
  }
  return best[room];
}

static void count_gaps() {
  int gaps[73] = {};  // the widest gap below 30000 is 52
  for (size_t i = 1; i < primes.size(); i++)
    gaps[primes[i] - primes[i - 1]]++;
  for (int gap = 2; gap <= 72; gap += 2)
    mix(gaps[gap]);
}

int main() {
  for (int round = 1; round <= 70; round++) {
    limit = 20000 + rand(10000);
    find_primes();
    find_factors();
    find_totients();
    count_gaps();
    for (int i = 1 + rand(50); i <= limit; i += 50)
      mix(phi[i]);
    for (int i = 0; i < 6; i++)
      mix(goldbach(4 + rand(9000) * 2));
    mix(knapsack(1500 + rand(1500)));
  }
  report("sieve");
}
