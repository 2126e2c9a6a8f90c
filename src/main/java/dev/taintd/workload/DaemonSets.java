package dev.taintd.workload;

import dev.taintd.admission.Admission;
import dev.taintd.input.Input;
import dev.taintd.input.MetaInput;
import dev.taintd.input.PodInput;
import dev.taintd.model.Ref;
import org.springframework.stereotype.Service;

@Service
public class DaemonSets extends WorkloadService<DaemonSet> {

    DaemonSets(Admission admission, Reconciler reconciler) {
        super(DaemonSet.KIND, admission, reconciler);
    }

    @Override
    public DaemonSet read(Input in, Ref path) {
        DaemonSet daemonSet = new DaemonSet(MetaInput.meta(in, path), PodInput.template(in.get("template")));
        in.rejectOthers(MetaInput.READ_ONLY);
        return daemonSet;
    }
}
