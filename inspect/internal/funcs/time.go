package funcs

import (
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func timeCmpFunc() function.Function {
	return fixed(cty.Number, stringParams("timestamp_a", "timestamp_b"), func(args []cty.Value) (cty.Value, error) {
		var times [2]time.Time
		for i := range times {
			// timeadd holds a timestamp to RFC 3339 more strictly than time.Parse.
			_, err := stdlib.TimeAdd(args[i], cty.StringVal("0s"))
			if err == nil {
				times[i], err = time.Parse(time.RFC3339, args[i].AsString())
			}
			if err != nil {
				return cty.NilVal, function.NewArgErrorf(i, "not an RFC 3339 timestamp")
			}
		}
		return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
	})
}
