package lambdatest

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// front routes, filters, marks and caches requests as the template tells CloudFront to.
type front struct {
	behaviors      []behavior // the default comes last
	groups         map[string]originGroup
	edgeFunctions  map[string]edgeFunction
	originHeaders  map[string]http.Header
	shopperHeaders []string
	shopperQuery   []string
	functions      map[string]*Function
	cache          cache
}

func newFront(t testing.TB, tpl template, values map[string]string, functions map[string]*Function) *front {
	config := properties[distribution](t, tpl, "Distribution").Config
	f := &front{
		behaviors:     append(config.Behaviors, config.Default),
		groups:        map[string]originGroup{},
		edgeFunctions: map[string]edgeFunction{},
		originHeaders: map[string]http.Header{},
		// The cache policy's compression settings forward Accept-Encoding.
		shopperHeaders: append(properties[requestPolicy](t, tpl, "ShopperRequestPolicy").Config.Headers.Names, "Accept-Encoding"),
		shopperQuery:   properties[cachePolicy](t, tpl, "ShopperCachePolicy").Config.Key.Query.Names,
		functions:      functions,
		cache:          cache{copies: map[string]*storedCopy{}},
	}
	for _, origin := range config.Origins {
		f.originHeaders[origin.ID] = http.Header{}
		for _, header := range origin.Headers {
			f.originHeaders[origin.ID].Set(header.Name, resolve(t, &header.Value, values))
		}
	}
	for _, group := range config.Groups.Items {
		f.groups[group.ID] = group
	}
	for _, b := range f.behaviors {
		if _, grouped := f.groups[b.Origin]; grouped && slices.Contains(b.Methods, http.MethodPost) {
			t.Fatalf("CloudFront refuses a behavior that allows POST to the origin group %s", b.Origin)
		}
		for _, function := range b.Functions {
			resource, _, _ := strings.Cut(function.ARN, ".")
			f.edgeFunctions[function.ARN] = properties[edgeFunction](t, tpl, resource)
		}
	}
	return f
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := f.behaviors[slices.IndexFunc(f.behaviors, func(b behavior) bool { return b.matches(r.URL.Path) })]
	if !slices.Contains(route.Methods, r.Method) {
		http.Error(w, "The distribution does not allow this method here.", http.StatusForbidden)
		return
	}
	for _, function := range route.Functions {
		if f.edgeFunctions[function.ARN].answer(w, r) {
			return
		}
	}
	r = r.Clone(r.Context())
	r.Header.Set("CloudFront-Viewer-Address", r.RemoteAddr)
	forShopper := route.Policy != allViewerExceptHost
	if forShopper {
		r.Header = only(r.Header, f.shopperHeaders, http.CanonicalHeaderKey)
		r.URL.RawQuery = url.Values(only(r.URL.Query(), f.shopperQuery, strings.Clone)).Encode()
	}
	ask := func() *httptest.ResponseRecorder { return f.ask(route.Origin, r) }
	var answer *httptest.ResponseRecorder
	if forShopper && r.Method == http.MethodGet {
		answer = f.cache.get(r.URL.RequestURI()+" "+r.Header.Get("Accept-Encoding"), ask)
	} else {
		answer = ask()
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

// ask sends a request to an origin or an origin group. An origin that is not one of the functions cannot be reached.
func (f *front) ask(origin string, r *http.Request) *httptest.ResponseRecorder {
	if group, ok := f.groups[origin]; ok {
		answer := f.ask(group.Members.Items[0].ID, r)
		if slices.Contains(group.Failover.Statuses.Items, answer.Code) {
			return f.ask(group.Members.Items[1].ID, r)
		}
		return answer
	}
	answer := httptest.NewRecorder()
	if function, ok := f.functions[origin]; ok {
		r = r.Clone(r.Context())
		maps.Copy(r.Header, f.originHeaders[origin])
		function.ServeHTTP(answer, r)
	} else {
		http.Error(answer, "The origin cannot be reached.", http.StatusBadGateway)
	}
	return answer
}

func only(all map[string][]string, names []string, spelling func(string) string) map[string][]string {
	kept := map[string][]string{}
	for _, name := range names {
		if values, ok := all[spelling(name)]; ok {
			kept[spelling(name)] = values
		}
	}
	return kept
}
