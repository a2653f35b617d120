// Package damage tests what the whole system does when a stored record is damaged or discarded.
package damage
