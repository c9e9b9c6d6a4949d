package terraform

import "time"

// SetGrace shortens the wait for a process that ignores its interrupt.
func (s *Session) SetGrace(grace time.Duration) { s.grace = grace }
