// Package lazy puts work off until its result is first wanted, and does it once.
package lazy
