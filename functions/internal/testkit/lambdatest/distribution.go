package lambdatest

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// allViewerExceptHost is the id of AWS's origin request policy that forwards everything but Host.
const allViewerExceptHost = "b689b0a8-53d0-40ab-baf2-68738e2966ac"

// distribution is the part of the template's CloudFront settings that the stand-in follows.
type distribution struct {
	Config struct {
		Default   behavior   `yaml:"DefaultCacheBehavior"`
		Behaviors []behavior `yaml:"CacheBehaviors"`
		Origins   []struct {
			ID      string `yaml:"Id"`
			Headers []struct {
				Name  string    `yaml:"HeaderName"`
				Value yaml.Node `yaml:"HeaderValue"`
			} `yaml:"OriginCustomHeaders"`
		} `yaml:"Origins"`
		Groups items[originGroup] `yaml:"OriginGroups"`
	} `yaml:"DistributionConfig"`
}

type items[T any] struct {
	Items []T `yaml:"Items"`
}

type behavior struct {
	Path      string   `yaml:"PathPattern"`
	Origin    string   `yaml:"TargetOriginId"`
	Methods   []string `yaml:"AllowedMethods"`
	Policy    string   `yaml:"OriginRequestPolicyId"`
	Functions []struct {
		ARN string `yaml:"FunctionARN"`
	} `yaml:"FunctionAssociations"`
}

// matches reports whether the behavior takes a path. A star stands for any characters, slashes included.
func (b behavior) matches(path string) bool {
	return b.Path == "" || regexp.MustCompile("^"+strings.ReplaceAll(regexp.QuoteMeta(b.Path), `\*`, ".*")+"$").MatchString(path)
}

type originGroup struct {
	ID       string `yaml:"Id"`
	Failover struct {
		Statuses items[int] `yaml:"StatusCodes"`
	} `yaml:"FailoverCriteria"`
	Members items[struct {
		ID string `yaml:"OriginId"`
	}] `yaml:"Members"`
}

type requestPolicy struct {
	Config struct {
		Headers struct {
			Names []string `yaml:"Headers"`
		} `yaml:"HeadersConfig"`
	} `yaml:"OriginRequestPolicyConfig"`
}

type cachePolicy struct {
	Config struct {
		Key struct {
			Query struct {
				Names []string `yaml:"QueryStrings"`
			} `yaml:"QueryStringsConfig"`
		} `yaml:"ParametersInCacheKeyAndForwardedToOrigin"`
	} `yaml:"CachePolicyConfig"`
}
