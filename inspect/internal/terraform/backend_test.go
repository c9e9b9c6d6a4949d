package terraform_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// stateServer is a loopback service for the http backend.
type stateServer struct {
	url     string
	stalled chan struct{} // gets a value when a stalled read arrives
	resume  chan struct{}

	mu     sync.Mutex
	state  []byte
	lock   []byte
	stall  func(locked bool) bool
	writes int // requests other than reads
}

func newStateServer(t *testing.T) *stateServer {
	s := &stateServer{stalled: make(chan struct{}, 1), resume: make(chan struct{})}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *stateServer) config() string {
	return fmt.Sprintf(`terraform {
  backend "http" {
    address        = %[1]q
    lock_address   = %[1]q
    unlock_address = %[1]q
    retry_max      = 0
  }
}
`, s.url)
}

// stallOnce holds the next read that comes while the lock is, or is not, held.
func (s *stateServer) stallOnce(whileLocked bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stall = func(locked bool) bool { return locked == whileLocked }
}

func (s *stateServer) holdLock() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lock = []byte(`{"ID": "held-by-another-job"}`)
}

func (s *stateServer) status() (locked bool, writes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lock != nil, s.writes
}

func (s *stateServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Method != http.MethodGet {
		s.writes++
	}
	switch r.Method {
	case "LOCK":
		if s.lock != nil {
			w.WriteHeader(http.StatusLocked)
			_, _ = w.Write(s.lock)
			return
		}
		s.lock = body
	case "UNLOCK":
		s.lock = nil
	case http.MethodPost:
		s.state = body
	case http.MethodGet:
		if s.stall != nil && s.stall(s.lock != nil) {
			s.stall = nil
			s.mu.Unlock()
			s.stalled <- struct{}{}
			select {
			case <-s.resume:
			case <-r.Context().Done():
			}
			s.mu.Lock()
		}
		if s.state == nil {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(s.state)
	}
}
