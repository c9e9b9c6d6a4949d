package publish

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRetries   = 3
	maxRedirects = 5
	// maxWait is the longest pause we accept; it is also the pause that GitHub
	// asks for when a rate limit does not say when it ends.
	maxWait        = time.Minute
	requestTimeout = 30 * time.Second
)

// newHTTPClient returns a client that retries where that is safe, and does not
// let a redirect take the token to another server.
func newHTTPClient() *http.Client {
	return &http.Client{
		Transport:     methodTransport{post: retrying(retryRefused), other: retrying(retryIdempotent)},
		CheckRedirect: checkRedirect,
	}
}

func checkRedirect(req *http.Request, via []*http.Request) error {
	first := via[0]
	switch {
	case req.URL.Scheme != first.URL.Scheme || !strings.EqualFold(req.URL.Host, first.URL.Host):
		return errors.New("not following a redirect to another server; check --api-url")
	case req.Method != first.Method:
		// The write would turn into a read, and seem to succeed.
		return fmt.Errorf("not following a redirect that drops the %s; check --api-url and --repository", first.Method)
	case len(via) > maxRedirects:
		return errors.New("too many redirects; check --api-url")
	default:
		return nil
	}
}

// methodTransport sets POST apart: it is the one request that harms when repeated.
type methodTransport struct {
	post, other http.RoundTripper
}

func (t methodTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method == http.MethodPost {
		return t.post.RoundTrip(req)
	}
	return t.other.RoundTrip(req)
}

func retrying(policy retryablehttp.CheckRetry) http.RoundTripper {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = maxRetries
	client.CheckRetry = policy
	client.Backoff = backoff
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = requestTimeout
	// Redirects are left to the outer client and its checkRedirect.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &retryablehttp.RoundTripper{Client: client}
}

// retryRefused repeats only a request that a rate limit turned away.
func retryRefused(ctx context.Context, resp *http.Response, _ error) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	return resp != nil && rateLimited(resp) && worthWaiting(resp), nil
}

func retryIdempotent(ctx context.Context, resp *http.Response, err error) (bool, error) {
	if resp != nil && (rateLimited(resp) || !worthWaiting(resp)) {
		return retryRefused(ctx, resp, err)
	}
	return retryablehttp.DefaultRetryPolicy(ctx, resp, err)
}

func backoff(shortest, longest time.Duration, attempt int, resp *http.Response) time.Duration {
	if wait, ok := requestedWait(resp); ok {
		return wait
	}
	return retryablehttp.DefaultBackoff(shortest, longest, attempt, nil)
}

// rateLimited also knows GitHub's way, a 403 that only its headers tell from a
// lack of permission.
func rateLimited(resp *http.Response) bool {
	exhausted := resp.Header.Get("Retry-After") != "" || resp.Header.Get("X-Ratelimit-Remaining") == "0"
	return resp.StatusCode == http.StatusTooManyRequests || (resp.StatusCode == http.StatusForbidden && exhausted)
}

func worthWaiting(resp *http.Response) bool {
	wait, _ := requestedWait(resp)
	return wait <= maxWait
}

// requestedWait returns how long the server wants to be left alone.
func requestedWait(resp *http.Response) (time.Duration, bool) {
	if resp == nil {
		return 0, false
	}
	if seconds, err := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if !rateLimited(resp) {
		return 0, false
	}
	reset, resetErr := strconv.ParseInt(resp.Header.Get("X-Ratelimit-Reset"), 10, 64)
	// The reset is a time on the server's clock, which ours may not match.
	now, nowErr := http.ParseTime(resp.Header.Get("Date"))
	if resetErr != nil || nowErr != nil || resp.Header.Get("X-Ratelimit-Remaining") != "0" {
		return maxWait, true
	}
	return max(time.Unix(reset, 0).Sub(now), 0), true
}
