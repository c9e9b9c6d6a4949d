package publish

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// ciRun is what a CI system says about the job that is running.
type ciRun struct {
	platform   Platform
	apiURL     string
	repository string
	// webURL is the page of the repository that holds commit.
	webURL      string
	commit      string
	pullRequest func() (int, error)
}

// SourceURL returns the address under which the files of the commit being
// built can be read, or "" outside CI.
func SourceURL(getenv func(string) string) string {
	run := detectRun(getenv)
	web, ok := parseWebURL(run.webURL)
	if !ok || run.commit == "" {
		return ""
	}
	if run.platform == GitLab {
		web = web.JoinPath("-")
	}
	return web.JoinPath("blob", run.commit).String()
}

// detectRun returns the zero ciRun outside CI.
func detectRun(getenv func(string) string) ciRun {
	switch {
	case getenv("GITHUB_ACTIONS") == "true":
		return ciRun{
			platform:    GitHub,
			apiURL:      getenv("GITHUB_API_URL"),
			repository:  getenv("GITHUB_REPOSITORY"),
			webURL:      getenv("GITHUB_SERVER_URL") + "/" + getenv("GITHUB_REPOSITORY"),
			commit:      getenv("GITHUB_SHA"),
			pullRequest: func() (int, error) { return actionsPullRequest(getenv) },
		}
	case getenv("GITLAB_CI") == "true":
		// A fork's pipeline runs in the fork, but its merge request is the parent's.
		project := cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_PATH"), getenv("CI_PROJECT_PATH"))
		return ciRun{
			platform:    GitLab,
			apiURL:      getenv("CI_API_V4_URL"),
			repository:  project,
			webURL:      getenv("CI_PROJECT_URL"),
			commit:      getenv("CI_COMMIT_SHA"),
			pullRequest: func() (int, error) { return gitlabMergeRequest(getenv, project) },
		}
	default:
		return atlantisRun(getenv)
	}
}

func actionsPullRequest(getenv func(string) string) (int, error) {
	if rest, ok := strings.CutPrefix(getenv("GITHUB_REF"), "refs/pull/"); ok {
		number, _, _ := strings.Cut(rest, "/")
		return parseNumber("GITHUB_REF", number)
	}
	path := getenv("GITHUB_EVENT_PATH")
	if path == "" {
		return 0, ErrNoPullRequest
	}
	payload, err := os.ReadFile(path)
	if err != nil {
		return 0, fmt.Errorf("reading GITHUB_EVENT_PATH: %w", err)
	}
	var event actionsEvent
	if err := json.Unmarshal(payload, &event); err != nil {
		return 0, fmt.Errorf("reading GITHUB_EVENT_PATH: %w", err)
	}
	return event.pullRequest()
}

// actionsEvent holds the parts of a webhook payload that name a pull request.
type actionsEvent struct {
	PullRequest struct {
		Number int `json:"number"`
	} `json:"pull_request"`
	Issue struct {
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	Repository struct {
		ID int64 `json:"id"`
	} `json:"repository"`
	WorkflowRun struct {
		PullRequests []struct {
			Number int `json:"number"`
			Base   struct {
				Repo struct {
					ID int64 `json:"id"`
				} `json:"repo"`
			} `json:"base"`
		} `json:"pull_requests"`
	} `json:"workflow_run"`
}

func (e *actionsEvent) pullRequest() (int, error) {
	switch {
	case e.PullRequest.Number != 0:
		return e.PullRequest.Number, nil
	case e.Issue.PullRequest != nil:
		return e.Issue.Number, nil
	}
	var numbers []int
	for _, pull := range e.WorkflowRun.PullRequests {
		// The list also holds pull requests from this branch into forks.
		if pull.Base.Repo.ID == e.Repository.ID {
			numbers = append(numbers, pull.Number)
		}
	}
	return only(numbers)
}

func gitlabMergeRequest(getenv func(string) string, project string) (int, error) {
	if iid := getenv("CI_MERGE_REQUEST_IID"); iid != "" {
		return parseNumber("CI_MERGE_REQUEST_IID", iid)
	}
	// A branch pipeline lists its merge requests as "group/project!1,...".
	var numbers []int
	for reference := range strings.SplitSeq(getenv("CI_OPEN_MERGE_REQUESTS"), ",") {
		if iid, ok := strings.CutPrefix(reference, project+"!"); ok {
			number, err := parseNumber("CI_OPEN_MERGE_REQUESTS", iid)
			if err != nil {
				return 0, err
			}
			numbers = append(numbers, number)
		}
	}
	return only(numbers)
}

// atlantisRun works out the platform and its API from the pull request's
// address, since Atlantis names neither.
func atlantisRun(getenv func(string) string) ciRun {
	repository := getenv("BASE_REPO_OWNER") + "/" + getenv("BASE_REPO_NAME")
	pull, ok := parseWebURL(getenv("PULL_URL"))
	if !ok {
		return ciRun{}
	}
	prefix, page, _ := strings.Cut(pull.Path, "/"+repository+"/")
	server := pull.Scheme + "://" + pull.Host + prefix
	run := ciRun{
		repository:  repository,
		webURL:      server + "/" + repository,
		commit:      getenv("HEAD_COMMIT"),
		pullRequest: func() (int, error) { return parseNumber("PULL_NUM", getenv("PULL_NUM")) },
	}
	switch {
	case strings.HasPrefix(page, "-/merge_requests/"):
		run.platform, run.apiURL = GitLab, server+"/api/v4"
	case !strings.HasPrefix(page, "pull/"):
		return ciRun{}
	case pull.Host == "github.com" || strings.HasSuffix(pull.Host, ".ghe.com"):
		run.platform, run.apiURL = GitHub, "https://api."+pull.Host
	default:
		run.platform, run.apiURL = GitHub, server+"/api/v3"
	}
	return run
}

func parseNumber(variable, text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		return 0, fmt.Errorf("%s does not hold a pull request's number", variable)
	}
	return number, nil
}

func only(numbers []int) (int, error) {
	switch len(numbers) {
	case 0:
		return 0, ErrNoPullRequest
	case 1:
		return numbers[0], nil
	default:
		return 0, errors.New("this branch has several pull requests")
	}
}
