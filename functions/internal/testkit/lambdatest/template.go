package lambdatest

import (
	"bytes"
	"crypto/rand"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/must"
)

// template is template.yaml, with CloudFormation's tags such as !Ref kept in the nodes.
type template struct {
	Parameters yaml.Node `yaml:"Parameters"`
	Conditions yaml.Node `yaml:"Conditions"`
	Globals    struct {
		Function function `yaml:"Function"`
	} `yaml:"Globals"`
	Resources map[string]yaml.Node `yaml:"Resources"`
}

type function struct {
	Environment struct {
		Variables map[string]yaml.Node `yaml:"Variables"`
	} `yaml:"Environment"`
}

func readTemplate(t testing.TB) (tpl template) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	must.Succeed(t, err)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(string(bytes.TrimSpace(goMod))), "template.yaml"))
	must.Succeed(t, err)
	must.Succeed(t, yaml.Unmarshal(data, &tpl))
	return tpl
}

func properties[T any](t testing.TB, tpl template, name string) T {
	var resource struct {
		Properties T `yaml:"Properties"`
	}
	node := tpl.Resources[name]
	must.Succeed(t, node.Decode(&resource))
	return resource.Properties
}

// environment returns a function's variables.
func (tpl template) environment(t testing.TB, name string, values map[string]string) (env []string) {
	variables := maps.Clone(tpl.Globals.Function.Environment.Variables)
	maps.Copy(variables, properties[function](t, tpl, name).Environment.Variables)
	for variable, node := range variables {
		env = append(env, variable+"="+resolve(t, &node, values))
	}
	return env
}

var secretReference = regexp.MustCompile(`^\{\{resolve:secretsmanager:\$\{(\w+)\}\}\}$`)

// resolve evaluates a setting as in a stack with default parameters, where a condition is false unless
// values names it. values holds what each resource, secret or parameter stands for.
func resolve(t testing.TB, node *yaml.Node, values map[string]string) string {
	switch node.Tag {
	case "!!str":
		return node.Value
	case "!If":
		if _, holds := values[node.Content[0].Value]; holds {
			return resolve(t, node.Content[1], values)
		}
		return resolve(t, node.Content[2], values)
	}
	value, ok := values[secretReference.ReplaceAllString(node.Value, "$1")]
	if !ok {
		t.Fatalf("template.yaml:%d: no test value for %s %s", node.Line, node.Tag, node.Value)
	}
	return value
}

var physicalID = regexp.MustCompile(`<PhysicalResourceId>(.+?)</PhysicalResourceId>`)

// createTable has moto's CloudFormation create the template's table, and returns its name.
func (tpl template) createTable(t testing.TB) string {
	table := tpl.Resources["Table"]
	body, err := yaml.Marshal(map[string]any{
		"Parameters": &tpl.Parameters, "Conditions": &tpl.Conditions, "Resources": map[string]any{"Table": &table},
	})
	must.Succeed(t, err)
	stack := "playoff-" + rand.Text()
	cloudFormation(t, url.Values{"Action": {"CreateStack"}, "StackName": {stack}, "TemplateBody": {string(body)}})
	answer := cloudFormation(t, url.Values{"Action": {"DescribeStackResources"}, "StackName": {stack}})
	found := physicalID.FindStringSubmatch(answer)
	if found == nil {
		t.Fatalf("the stack has no table: %s", answer)
	}
	return found[1]
}

func cloudFormation(t testing.TB, form url.Values) string {
	form.Set("Version", "2010-05-15")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, moto.Endpoint(t), strings.NewReader(form.Encode()))
	must.Succeed(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	// moto checks no signature, but picks the service by its scope.
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential="+moto.AccessKey+"/20260101/"+moto.Region+"/cloudformation/aws4_request")
	response, err := http.DefaultClient.Do(request)
	must.Succeed(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must.Succeed(t, err)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s: %s", form.Get("Action"), response.Status, body)
	}
	return string(body)
}
