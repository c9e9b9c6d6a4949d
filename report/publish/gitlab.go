package publish

import (
	"context"
	"fmt"
	"log/slog"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"
)

type gitlabThread struct {
	client  *gitlab.Client
	project string
	iid     int64
}

func openGitLab(t Target) (thread, error) {
	client, err := gitlab.NewClient(t.Token,
		gitlab.WithURLWarningLogger(slog.New(slog.DiscardHandler)),
		gitlab.WithBaseURL(t.APIURL),
		gitlab.WithHTTPClient(newHTTPClient()),
		gitlab.WithUserAgent(userAgent),
		// The library's own retries would post a note again after a server error.
		gitlab.WithoutRetries(),
	)
	if err != nil {
		return nil, err
	}
	return &gitlabThread{client: client, project: t.Repository, iid: int64(t.Number)}, nil
}

func (g *gitlabThread) list(ctx context.Context) ([]comment, error) {
	var all []comment
	options := &gitlab.ListMergeRequestNotesOptions{
		ListOptions: gitlab.ListOptions{Page: 1, PerPage: pageSize},
		// Oldest first, so that a new note does not shift the pages.
		OrderBy: new("created_at"),
		Sort:    new("asc"),
	}
	for {
		page, resp, err := g.client.Notes.ListMergeRequestNotes(g.project, g.iid, options, gitlab.WithContext(ctx))
		if err != nil {
			return nil, gitlabError(resp, err)
		}
		for _, note := range page {
			all = append(all, gitlabComment(note))
		}
		if resp.NextPage <= options.Page {
			return all, nil
		}
		options.Page = resp.NextPage
	}
}

func (g *gitlabThread) self(ctx context.Context) (string, error) {
	user, resp, err := g.client.Users.CurrentUser(gitlab.WithContext(ctx))
	if err != nil {
		return "", gitlabError(resp, err)
	}
	return user.Username, nil
}

func (g *gitlabThread) create(ctx context.Context, body string) (comment, error) {
	options := &gitlab.CreateMergeRequestNoteOptions{Body: &body}
	note, resp, err := g.client.Notes.CreateMergeRequestNote(g.project, g.iid, options, gitlab.WithContext(ctx))
	if err != nil {
		return comment{}, gitlabError(resp, err)
	}
	return gitlabComment(note), nil
}

func (g *gitlabThread) update(ctx context.Context, id int64, body string) error {
	options := &gitlab.UpdateMergeRequestNoteOptions{Body: &body}
	_, resp, err := g.client.Notes.UpdateMergeRequestNote(g.project, g.iid, id, options, gitlab.WithContext(ctx))
	if err != nil {
		return gitlabError(resp, err)
	}
	return nil
}

// url asks for the merge request's page, because a note does not carry its
// own. The note is written by now, so a failure costs only the link.
func (g *gitlabThread) url(ctx context.Context, c comment) string {
	request, _, err := g.client.MergeRequests.GetMergeRequest(g.project, g.iid, nil, gitlab.WithContext(ctx))
	if err != nil || request == nil {
		return ""
	}
	return fmt.Sprintf("%s#note_%d", request.WebURL, c.id)
}

func gitlabComment(note *gitlab.Note) comment {
	if note == nil {
		return comment{}
	}
	return comment{id: note.ID, author: note.Author.Username, body: note.Body}
}

func gitlabError(resp *gitlab.Response, err error) error {
	if resp == nil {
		return err
	}
	return classify(resp.Response, err)
}
